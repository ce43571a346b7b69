// What the page asks of its server. marking/views.py makes the replies.

/**
 * @typedef {{points: string, ticked: string[], comment: string}} Mark
 * @typedef {object} Answer
 * @property {string} id
 * @property {string} label
 * @property {string} version
 * @property {string} fingerprint
 * @property {Mark} mark
 * @property {string} marker
 * @property {Mark | null} lost
 * @property {boolean} isWaiting
 * @property {boolean} hasChanged
 * @property {boolean} isOpenElsewhere
 * @property {string[]} warnings
 * @typedef {{name: string, left: number, lost: number}} Task
 * @typedef {{task: string, tasks: Task[], answers: Answer[]}} Overview
 * @typedef {object} Paper
 * @property {string} reference
 * @property {string} work
 * @property {number} points
 * @property {[item: string, points: number][]} rubric
 * @typedef {object} Replies
 * @property {{folder: string, user: string}} start
 * @property {Overview} overview
 * @property {Paper} paper
 * @property {boolean} save Whether the answer and its mark were still as the marker saw them.
 * @property {null} forget
 * @property {string[]} reports
 */

/**
 * Throws an error whose message is for the marker.
 * @template {keyof Replies} Action
 * @param {Action} action
 * @returns {Promise<Replies[Action]>}
 */
export async function ask(action, details = {}) {
  const token = document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1] ?? "";
  const request = {
    method: "POST",
    headers: { "X-XSRFToken": token },
    body: JSON.stringify(details),
  };
  const response = await fetch(`api/${action}`, request).catch(() => {
    throw new Error("The server does not answer. If `lecture mark` has ended, run it again.");
  });
  if (response.ok) return response.json();
  if (response.status === 403) {
    throw new Error(
      "The server no longer knows you. Open the address that `lecture mark` printed.",
    );
  }
  const reply = await response.json().catch(() => ({ message: response.statusText }));
  throw new Error(reply.message);
}

/** @type {Map<string, Promise<Paper>>} */
const papers = new Map();
const PAPERS_KEPT = 4;

/**
 * Asked for early, it is there when the marker comes to it.
 * @type {(answer: Answer, hidden: boolean) => Promise<Paper>}
 */
export function paperOf(answer, hidden) {
  const key = `${answer.id} ${answer.fingerprint} ${hidden}`;
  const paper = papers.get(key) ?? ask("paper", { piece_id: answer.id, hidden });
  papers.set(key, paper);
  paper.catch(() => papers.delete(key));
  for (const old of [...papers.keys()].slice(0, -PAPERS_KEPT)) papers.delete(old);
  return paper;
}
