// The rubric, the points and the comment.

import { element, make, write } from "./elements.js";

/** @import {Mark, Paper} from "./server.js" */

export const RUBRIC_KEYS = [..."123456789qwertyuio"];

export class Form {
  points = element("points", HTMLInputElement);
  comment = element("comment", HTMLTextAreaElement);
  most = 0;
  /** @type {{item: string, worth: number, box: HTMLInputElement}[]} */
  #rubric = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const field of [this.points, this.comment]) field.addEventListener("input", changed);
    element("rubric", HTMLElement).addEventListener("change", () => this.#addUp());
  }

  /** @type {(paper: Pick<Paper, "points" | "rubric">, mark: Mark) => void} */
  show(paper, mark) {
    this.most = paper.points;
    this.#rubric = paper.rubric.map(([item, worth]) => {
      const box = document.createElement("input");
      Object.assign(box, { type: "checkbox", checked: mark.ticked.includes(item) });
      return { item, worth, box };
    });
    const lines = this.#rubric.map(({ item, worth, box }, n) => {
      const key = make("kbd", RUBRIC_KEYS[n]?.toUpperCase() ?? "Tab");
      const signed = `${worth < 0 ? "−" : "+"}${Math.abs(worth)}`;
      return make("label", key, box, make("span", item), make("b", signed));
    });
    element("rubric", HTMLElement).replaceChildren(...lines);
    write("most", `of ${paper.points}`);
    this.points.value = mark.points;
    this.comment.value = mark.comment;
  }

  /** @returns {Mark} */
  get mark() {
    const ticked = this.#ticked().map(({ item }) => item);
    return { points: this.points.value.trim(), ticked, comment: this.comment.value };
  }

  /** @param {number} number */
  toggle(number) {
    const box = this.#rubric[number]?.box;
    box?.click();
    box?.parentElement?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Ticks that would contradict the points on the student's page go with them.
   * @param {boolean} isFull
   */
  giveAllOrNothing(isFull) {
    const wanted = isFull ? this.most : 0;
    if (this.#sum() !== wanted) {
      for (const { box, worth } of this.#rubric) box.checked &&= worth > 0 === isFull;
    }
    this.points.value = String(wanted);
    this.changed();
  }

  #ticked() {
    return this.#rubric.filter(({ box }) => box.checked);
  }

  /** A rubric with nothing to gain is one of deductions, from full marks. */
  #sum() {
    const start = this.#rubric.some(({ worth }) => worth > 0) ? 0 : this.most;
    const sum = this.#ticked().reduce((total, { worth }) => total + worth, start);
    return Number(Math.min(Math.max(sum, 0), this.most).toFixed(4));
  }

  /** No tick is no mark, and not 0. */
  #addUp() {
    this.points.value = this.#ticked().length ? String(this.#sum()) : "";
    this.changed();
  }
}
