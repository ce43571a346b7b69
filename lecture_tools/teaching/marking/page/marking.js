// Going through the answers to one task, and saving their marks.

import { element, make, offer, write } from "./elements.js";
import { Form } from "./form.js";
import { ask, paperOf } from "./server.js";

/**
 * @import {Frame} from "./frames.js"
 * @import {memoryFor} from "./memory.js"
 * @import {Answer, Mark, Overview} from "./server.js"
 */

const NO_MARK = { points: "", ticked: [], comment: "" };

/** @type {(one: Mark, other: Mark) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Marking {
  /** @type {Overview} */
  overview = { task: "", tasks: [], answers: [] };
  /** @type {Answer | undefined} The answer on show, as it stood when it was opened. */
  opened;
  /** The version that the marker knows of. The server takes no mark on an older one. */
  known = "";
  /** @type {string[]} */
  visited = [];
  form = new Form(() => this.#keepDraft());
  #isRevisiting = false;
  #asked = 0;
  #lastWarnings = "";

  /**
   * @param {ReturnType<memoryFor>} memory
   * @param {{reference: Frame, work: Frame}} frames
   */
  constructor(memory, frames) {
    this.memory = memory;
    this.frames = frames;
    this.hidden = memory.choices.get("names") !== "shown"; // a name can't be unseen
    this.tab = memory.thisTab.get("id") ?? String(Math.random());
    memory.thisTab.set("id", this.tab);
  }

  /** The answer on show, as it stands now. */
  get current() {
    return this.#find(this.opened?.id);
  }

  /** Learn what other markers have done. It never touches what is being entered. */
  async refresh(task = this.overview.task) {
    const turn = ++this.#asked;
    const { hidden, tab } = this;
    const overview = await ask("overview", { task, hidden, tab, piece_id: this.opened?.id ?? "" });
    if (turn !== this.#asked) return;
    this.overview = overview;
    this.#draw();
  }

  /** @type {(task: string, id?: string | null) => Promise<void>} */
  async openTask(task, id) {
    await this.refresh(task);
    await this.open(this.#find(id) ?? this.#nextWaiting() ?? this.overview.answers[0]);
  }

  /** @param {Answer | undefined} answer */
  async open(answer) {
    if (!answer) return;
    const paper = await paperOf(answer, this.hidden);
    const draft = this.memory.drafts.get(answer.id);
    if (this.opened?.id !== answer.id) {
      if (this.opened) this.visited.push(this.opened.id);
      this.#isRevisiting = !answer.isWaiting;
    }
    this.opened = answer;
    this.known = draft?.version ?? answer.version;
    this.memory.thisTab.set("task", this.overview.task);
    this.memory.thisTab.set("answer", answer.id);
    this.frames.reference.show(paper.reference);
    this.frames.work.show(paper.work);
    this.form.show(paper, draft?.mark ?? answer.lost ?? answer.mark);
    this.#draw();
    const next = this.#following();
    if (next) paperOf(next, this.hidden);
  }

  /** @param {number} step */
  async step(step) {
    await this.open(this.#from(step)[0]);
  }

  /** @param {number} step */
  async stepTask(step) {
    const names = this.overview.tasks.map((task) => task.name);
    await this.openTask(names.at((names.indexOf(this.overview.task) + step) % names.length) ?? "");
  }

  async back() {
    const earlier = this.visited.filter((id) => this.#find(id));
    await this.open(this.#find(earlier.pop()));
    this.visited = earlier;
  }

  async nextWaiting() {
    await this.refresh();
    const next = this.#nextWaiting();
    await this.open(next);
    return next ? "" : "No other answer to this task is left to mark.";
  }

  /** @param {string} marker */
  async saveAndGoOn(marker) {
    const { opened, form } = this;
    if (!opened) return;
    const { mark } = form;
    const needsSaving = !same(mark, opened.mark) || opened.hasChanged;
    if (!needsSaving && this.current?.isWaiting) {
      throw new Error("There is no mark to save. Tick an item, give points, or press N to skip.");
    }
    if (needsSaving) await this.#save(opened, mark, marker);
    this.memory.drafts.delete(opened.id);
    await this.refresh();
    const points = this.current?.mark.points;
    const what = points ? `${points} of ${form.most}` : "no points, so it is still to mark";
    await this.open(this.#following() ?? this.current);
    const end = this.overview.answers.some((a) => a.isWaiting) ? "" : " This task is done.";
    return `${needsSaving ? `Saved ${opened.label}: ${what}.` : ""}${end}`;
  }

  /** Drop what was entered and not saved, or else a lost mark that is on offer. */
  async discard() {
    if (!this.opened) return;
    const { id, lost } = this.opened;
    if (lost && !this.memory.drafts.get(id)) await ask("forget", { piece_id: id });
    this.memory.drafts.delete(id);
    await this.openTask(this.overview.task, id);
  }

  async toggleNames() {
    this.hidden = !this.hidden;
    this.memory.choices.set("names", this.hidden ? "hidden" : "shown");
    await this.openTask(this.overview.task, this.opened?.id);
  }

  async updateReports() {
    write("status", "Updating the reports…");
    const notes = await ask("reports");
    const withheld = notes.length ? ["Show the names, and update again, to read the notes."] : [];
    return ["The reports are up to date.", ...(this.hidden ? withheld : notes)].join("\n");
  }

  /** @type {(answer: Answer, mark: Mark, marker: string) => Promise<void>} */
  async #save(answer, mark, marker) {
    const details = { piece_id: answer.id, version: this.known, mark, marker };
    const isSaved = await ask("save", details).catch((error) => {
      throw new Error(`Not saved. ${error.message} What you entered is kept.`);
    });
    if (isSaved) return;
    await this.refresh();
    const news = this.#news();
    this.memory.drafts.set(answer.id, { mark, version: this.current?.version ?? "" });
    await this.open(this.current);
    throw new Error(`Not saved. ${news} Press Enter to save yours all the same, or Z to drop it.`);
  }

  #keepDraft() {
    if (!this.opened) return;
    const { id, mark, lost } = this.opened;
    if (same(this.form.mark, lost ?? mark)) this.memory.drafts.delete(id);
    else this.memory.drafts.set(id, { mark: this.form.mark, version: this.known });
    this.#draw();
  }

  /** @param {string | null | undefined} id */
  #find(id) {
    return this.overview.answers.find((answer) => answer.id === id);
  }

  /**
   * The other answers, from this one onward or backward, and round the end.
   * @param {number} step
   */
  #from(step) {
    const answers = step > 0 ? this.overview.answers : this.overview.answers.toReversed();
    const here = answers.findIndex((answer) => answer.id === this.opened?.id);
    return [...answers.slice(here + 1), ...answers.slice(0, Math.max(here, 0))];
  }

  #nextWaiting() {
    const waiting = this.#from(1).filter((a) => a.isWaiting || this.memory.drafts.get(a.id));
    return waiting.find((answer) => !answer.isOpenElsewhere) ?? waiting[0];
  }

  /** A marker who is going over marked answers wants the next of those too. */
  #following() {
    return this.#isRevisiting ? this.#from(1)[0] : this.#nextWaiting();
  }

  /** What has happened to the answer on show that the marker does not know of. */
  #news() {
    const { current, opened } = this;
    if (!current) return opened ? "A new submission has taken this answer's place." : "";
    if (current.version === this.known) return "";
    if (current.fingerprint !== opened?.fingerprint || same(current.mark, NO_MARK)) {
      return "This answer or its mark has changed meanwhile.";
    }
    const { points, comment } = current.mark;
    const given = `${points || "no points"}${comment && `, “${comment}”`}`;
    return `${current.marker || "Someone"} has marked this answer meanwhile: ${given}.`;
  }

  #draw() {
    const { current } = this;
    const { task, tasks, answers } = this.overview;
    const about = (/** @type {Answer} */ answer) => {
      if (this.memory.drafts.get(answer.id)) return "not saved";
      if (answer.lost) return "lost mark";
      if (answer.hasChanged) return "changed";
      return answer.isWaiting ? "to mark" : `✓ ${answer.mark.points}`;
    };
    offer(
      element("task", HTMLSelectElement),
      tasks.map(({ name, left }) => [name, `${name} (${left} left)`]),
      task,
    );
    offer(
      element("answer", HTMLSelectElement),
      answers.map((answer) => [answer.id, `${answer.label} · ${about(answer)}`]),
      current?.id ?? "",
    );
    write(
      "left",
      `${answers.filter((answer) => answer.isWaiting).length} of ${answers.length} left`,
    );
    element("hide", HTMLElement).ariaPressed = String(this.hidden);

    const lost = tasks.filter((each) => each.lost).map((each) => `${each.lost} in ${each.name}`);
    const warnings = [
      this.#news(),
      ...(current?.warnings ?? []),
      current?.lost && "It is filled in below. Enter saves it again, and Z forgets it.",
      lost.length && !current?.lost && `Lost marks wait to be saved again: ${lost.join(", ")}.`,
      current?.isOpenElsewhere && "Another marker has this answer open.",
    ].filter((line) => typeof line === "string" && line !== "");
    if (String(warnings) === this.#lastWarnings) return;
    this.#lastWarnings = String(warnings);
    element("warnings", HTMLElement).replaceChildren(...warnings.map((w) => make("p", String(w))));
  }
}
