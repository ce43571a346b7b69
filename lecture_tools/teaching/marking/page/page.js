// Starts the marking page, and ties its keys and buttons to what they do.

import { element, write } from "./elements.js";
import { RUBRIC_KEYS } from "./form.js";
import { Frame } from "./frames.js";
import { Marking } from "./marking.js";
import { memoryFor } from "./memory.js";
import { ask } from "./server.js";

const REFRESH_EVERY_MS = 3000;

const referenceFrame = element("reference", HTMLIFrameElement);
const [start, reference, work] = await Promise.all([
  ask("start"),
  Frame.in(referenceFrame),
  Frame.in(element("work", HTMLIFrameElement)),
]);
const memory = memoryFor(start.folder);
const marking = new Marking(memory, { reference, work });
const { form } = marking;
const marker = element("marker", HTMLInputElement);

/** @type {Record<string, () => void>} What needs no server. */
const edits = {
  ...Object.fromEntries(RUBRIC_KEYS.map((key, n) => [key, () => form.toggle(n)])),
  0: () => form.giveAllOrNothing(false),
  f: () => form.giveAllOrNothing(true),
  p: () => form.points.select(),
  c: () => form.comment.focus(),
  m: () => {
    referenceFrame.hidden = !referenceFrame.hidden;
    element("fold", HTMLElement).ariaPressed = String(!referenceFrame.hidden);
  },
};

/** @typedef {() => Promise<string | undefined | void>} Move It may give a line for the marker. */
/** @type {Record<string, Move>} */
const moves = {
  Enter: () => marking.saveAndGoOn(marker.value),
  ArrowLeft: () => marking.step(-1),
  ArrowRight: () => marking.step(1),
  ",": () => marking.stepTask(-1),
  ".": () => marking.stepTask(1),
  n: () => marking.nextWaiting(),
  b: () => marking.back(),
  z: () => marking.discard(),
  h: () => marking.toggleNames(),
  g: () => marking.updateReports(),
};

/** @type {Record<string, number>} In screens. */
const scrolls = { ArrowDown: 0.15, ArrowUp: -0.15, " ": 0.85, PageDown: 0.85, PageUp: -0.85 };

const isBusy = () => document.body.ariaBusy === "true";

/** @param {Move} move Until it ends, nothing can be entered: it might land on another answer. */
async function run(move) {
  const fields = element("mark", HTMLFieldSetElement);
  leaveField();
  document.body.ariaBusy = "true";
  fields.disabled = true;
  try {
    write("status", (await move()) ?? "");
    write("problem", "");
  } catch (error) {
    write("status", "");
    write("problem", /** @type {Error} */ (error).message);
  }
  fields.disabled = false;
  document.body.ariaBusy = "false";
  refresh(); // tells the other markers which answer is open here
}

/** @param {string} key */
function press(key) {
  if (isBusy()) return;
  if (key in moves) run(moves[key]);
  else edits[key]();
}

function leaveField() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  window.focus();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
  const isInFrame = target.ownerDocument !== document;
  if (key === "Escape" || (key === "Enter" && target === marker)) return leaveField();
  if (key === "Enter") {
    if (event.shiftKey || target.matches("button, select")) return;
  } else if (isTyping || event.ctrlKey || event.metaKey) return;

  if (key in scrolls) {
    if (isInFrame || (key === " " && target.matches("button, input"))) return;
    (event.shiftKey ? reference : work).scroll(scrolls[key]);
  } else if (key in moves || key in edits) {
    if (!event.repeat || key.startsWith("Arrow")) press(key);
  } else return;
  event.preventDefault();
}

async function refresh() {
  if (isBusy() || document.hidden) return;
  try {
    await marking.refresh();
    write("trouble", "");
    if (!marking.opened && marking.overview.answers.length) run(resume);
  } catch (error) {
    write("trouble", /** @type {Error} */ (error).message);
  }
}

function resume() {
  return marking.openTask(memory.thisTab.get("task") ?? "", memory.thisTab.get("answer"));
}

for (const page of [document, reference.inside, work.inside]) {
  page.addEventListener("keydown", onKey);
}
for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", (event) => {
    if (event.detail) button.blur(); // or Enter would press it again
    press(button.dataset.key ?? "");
  });
}
const [tasks, answers] = ["task", "answer"].map((id) => element(id, HTMLSelectElement));
tasks.addEventListener("change", () => isBusy() || run(() => marking.openTask(tasks.value)));
answers.addEventListener("change", () => {
  const id = answers.value;
  if (!isBusy()) run(() => marking.openTask(marking.overview.task, id));
});
marker.value = memory.choices.get("marker") ?? start.user;
marker.addEventListener("input", () => memory.choices.set("marker", marker.value));

await run(resume);
setInterval(refresh, REFRESH_EVERY_MS);
