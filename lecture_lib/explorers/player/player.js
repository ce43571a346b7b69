// Plays an explorer's recording inside an iframe. recording.py makes it, and projector.py answers
// the messages. Lengths are in points from the figure's top left corner.

/**
 * @typedef {[number, number, number, number]} Box  left, top, width and height
 * @typedef {[string, ...number[][]]} Frame  the sentence, then the pieces of each panel
 * @typedef {[number, (number | null)[]]} Track  a control, and a place for each of its stops
 * @typedef {{area: Box, x?: Track, y?: Track}} Grip
 * @typedef {{grips: Grip[], details: [Box, string][]}} Marks  a panel's first piece
 * @typedef {{label: string, isSlider: boolean, texts: string[]}} Control
 * @typedef {object} Recording
 * @property {string} description
 * @property {[number, number]} size
 * @property {Box[]} boxes
 * @property {Control[]} controls
 * @property {string[]} pieces
 * @property {Record<string, Frame>} frames
 */

const PATIENCE = 2000; // ms without an answer from Python, before the learner is told
const AHEAD = 12; // stops to either side that are fetched before they are wanted
const NO_PYTHON =
  "Other positions need Python: wait if it is busy, or run the cells down to this one.";
const AXES = /** @type {const} */ (["x", "y"]);

const host = /** @type {HTMLIFrameElement} */ (frameElement);
const root = document.documentElement;
const channel = host.dataset.link ? new BroadcastChannel(host.dataset.link) : null;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function add(parent, tag, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(tag)), properties);
}

/** @param {Element} parent @param {"svg" | "g"} tag */
function addSvg(parent, tag) {
  return parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
}

/** @param {HTMLElement} element @param {Box} box @param {Box} within */
function place(element, [x, y, w, h], [left, top, width, height]) {
  element.style.cssText = `--left: ${(100 * (x - left)) / width}%; --w: ${w}; --h: ${h};
    --top: ${(100 * (y - top)) / height}%; --width: ${(100 * w) / width}%;
    --height: ${(100 * h) / height}%`;
}

/**
 * Show a tip under a spot or over it, or beside one that is taller than the tip.
 * @param {HTMLElement} tip @param {string} text @param {DOMRect} spot
 */
function showBy(tip, text, { left, right, top, bottom }) {
  Object.assign(tip, { textContent: text, hidden: false });
  const [width, height] = [tip.offsetWidth + 6, tip.offsetHeight + 6];
  const [x, y] =
    bottom - top > 2 * height
      ? [right + width < innerWidth ? right + 6 : left - width, top + height / 2]
      : [left, bottom + height < innerHeight ? bottom + 6 : top - height];
  tip.style.left = `${Math.max(0, Math.min(x, innerWidth - width))}px`;
  tip.style.top = `${Math.max(0, y)}px`;
}

/** One panel of the picture, with what can be dragged or pointed at on it. */
class Panel {
  /** @param {Player} player @param {Box} box */
  constructor(player, box) {
    this.player = player;
    this.box = box;
    this.element = add(add(player.picture, "div", { className: "window" }), "div");
    this.element.className = "panel";
    place(this.element, box, [0, 0, ...player.recording.size]);
    this.svg = addSvg(this.element, "svg");
    this.svg.setAttribute("viewBox", box.join(" "));
    this.svg.ariaHidden = "true";
    this.details = add(this.element, "div", { onkeydown: (event) => this.walk(event) });
    this.grips = add(this.element, "div");
    /** @type {number[]} */
    this.shown = [];
    /** @type {Marks} */
    this.marks = { grips: [], details: [] };
  }

  /** Swap only the pieces that differ. @param {number[]} numbers */
  show(numbers) {
    const { pieces } = this.player.recording;
    for (let slot = 1; slot < Math.max(numbers.length, this.shown.length); slot++) {
      if (numbers[slot] === this.shown[slot]) continue;
      const group = this.svg.children[slot - 1] ?? addSvg(this.svg, "g");
      group.innerHTML = pieces[numbers[slot]] ?? "";
    }
    if (numbers[0] !== this.shown[0]) {
      this.marks = JSON.parse(pieces[numbers[0]]);
      this.showDetails();
    }
    this.shown = numbers;
    this.showGrips();
  }

  showDetails() {
    const { tip } = this.player;
    this.details.replaceChildren();
    for (const [number, [box, text]] of this.marks.details.entries()) {
      const spot = add(this.details, "div", { className: "mark detail", role: "img" });
      Object.assign(spot, { ariaLabel: text, tabIndex: number ? -1 : 0 });
      place(spot, box, this.box);
      spot.onmouseenter = spot.onfocus = () => showBy(tip, text, spot.getBoundingClientRect());
      spot.onmouseleave = spot.onblur = () => Object.assign(tip, { hidden: true });
    }
  }

  /** A tree is one stop for Tab, and the arrow keys go through it. @param {KeyboardEvent} event */
  walk(event) {
    const spot = /** @type {HTMLElement} */ (event.target);
    const [before, after] = [spot.previousElementSibling, spot.nextElementSibling];
    const next = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after };
    if (event.key === "Escape") this.player.tip.hidden = true;
    if (!(event.key in next)) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (Reflect.get(next, event.key))?.focus();
  }

  showGrips() {
    const { grips } = this.marks;
    while (this.grips.children.length > grips.length) this.grips.lastChild?.remove();
    for (const [number, { area, x, y }] of grips.entries()) {
      const grip = /** @type {HTMLElement} */ (this.grips.children[number] ?? this.addGrip(number));
      const [left, top] = [x, y].map((track) => track?.[1][this.player.shown[track[0]]]);
      const isOutside = [left, top].some((at, axis) => {
        const middle = area[axis] + area[axis + 2] / 2;
        return at === null || Math.abs((at ?? middle) - middle) > area[axis + 2] / 2 + 1;
      });
      grip.className = `mark grip ${x ? "x" : ""}${y ? "y" : ""}`;
      place(grip, [left ?? area[0], top ?? area[1], x ? 0 : area[2], y ? 0 : area[3]], this.box);
      grip.style.opacity = isOutside ? "0" : "1"; // not removed, which would end a drag
    }
  }

  /** @param {number} number */
  addGrip(number) {
    const grip = add(this.grips, "div");
    grip.onpointerdown = (down) => {
      down.preventDefault();
      grip.setPointerCapture(down.pointerId);
      const [held, start] = [this.marks.grips[number], this.player.shown];
      this.player.inputs[(held.x ?? held.y)?.[0] ?? 0].focus({ preventScroll: true });
      grip.onpointermove = ({ clientX, clientY }) => {
        const scale = this.box[2] / this.element.offsetWidth;
        const by = { x: (clientX - down.clientX) * scale, y: (clientY - down.clientY) * scale };
        this.player.move(start.map((_, control) => nearestStop(held, start, control, by)));
      };
    };
    grip.onlostpointercapture = () => Object.assign(grip, { onpointermove: null });
    return grip;
  }
}

/**
 * The stop that puts a grip nearest to where it has been dragged; of equals, the nearest to `start`.
 * @param {Grip} grip @param {number[]} start @param {number} control
 * @param {{x: number, y: number}} by
 */
function nearestStop(grip, start, control, by) {
  const first = start[control];
  const gaps = AXES.flatMap((axis) => {
    const [moves, places] = grip[axis] ?? [];
    if (moves !== control || !places) return [];
    return [places.map((at) => (at ?? Infinity) - (places[first] ?? 0) - by[axis])];
  });
  const distances = (gaps[0] ?? []).map(
    (_, stop) => Math.hypot(...gaps.map((gap) => gap[stop])) + 1e-6 * Math.abs(stop - first),
  );
  return gaps.length ? distances.indexOf(Math.min(...distances)) : first;
}

/** The controls, the picture and the sentence. */
class Player {
  /** @param {Recording} recording @param {number[]} start @param {string} take */
  constructor(recording, start, take) {
    this.recording = recording;
    this.take = take;
    this.wanted = start; // differs from what is shown while Python draws it
    this.shown = start;
    this.wasMoved = false;
    this.isAsking = false;
    this.isUnanswered = false;
    this.timers = { patience: 0, report: 0 };

    const { body } = document;
    body.replaceChildren();
    const header = add(body, "header");
    const controls = add(header, "div", { className: "controls" });
    this.inputs = recording.controls.map((control, n) => this.addControl(controls, control, n));
    this.button = add(header, "button", {
      hidden: !document.fullscreenEnabled,
      onclick: () =>
        document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
    });
    this.picture = add(add(body, "main"), "div", { className: "picture", role: "group" });
    this.picture.ariaLabel = recording.description;
    this.picture.style.cssText = `--w: ${recording.size[0]}; --h: ${recording.size[1]}`;
    this.tip = add(body, "div", { className: "tip", hidden: true, ariaHidden: "true" });
    this.panels = recording.boxes.map((box) => new Panel(this, box));
    const words = add(body, "div", { className: "words" });
    const sentences = Object.values(recording.frames).map(([sentence]) => sentence);
    const longest = sentences.reduce((a, b) => (b.length > a.length ? b : a));
    add(words, "p", { className: "longest", textContent: longest });
    this.sentence = add(words, "p", { role: "status" });
    this.notice = add(body, "p", { className: "notice", role: "alert" });
    this.go(start);
    this.greet();
  }

  /** @param {Element} parent @param {Control} control @param {number} number */
  addControl(parent, { label, isSlider, texts }, number) {
    const row = add(parent, "div", { className: "control" });
    const caption = add(row, "span");
    const id = `control${number}`;
    add(caption, "label", { textContent: label, htmlFor: id });
    const input = row.appendChild(document.createElement(isSlider ? "input" : "select"));
    Object.assign(input, { id }, isSlider && { type: "range", max: texts.length - 1 });
    if (isSlider) {
      caption.append(": ");
      add(caption, "output", { ariaHidden: "true" });
    } else input.append(...texts.map((text, stop) => new Option(text, `${stop}`)));
    input.oninput = () => this.move(this.inputs.map(({ value }) => Number(value)));
    input.onfocus = () => this.fetch();
    return input;
  }

  /** @param {number[]} position */
  setControls(position) {
    for (const [number, input] of this.inputs.entries()) {
      const text = this.recording.controls[number].texts[position[number]];
      const output = input.parentElement?.querySelector("output");
      input.value = `${position[number]}`;
      if (output && output.value !== text) input.ariaValueText = output.value = text;
    }
  }

  /** The learner has moved something. @param {number[]} position */
  move(position) {
    if (`${position}` === `${this.wanted}`) return;
    this.wasMoved = true;
    this.go(position);
    // Every message makes JupyterLab redraw its status, so a drag sends only ten a second.
    this.timers.report ||= setTimeout(() => {
      this.timers.report = 0;
      this.send("moved", { position: this.wanted });
    }, 100);
  }

  /** @param {number[]} asked */
  go(asked) {
    let position = asked;
    // Without Python, go as far that way as there are frames.
    while (this.isUnanswered && !this.recording.frames[`${position}`]) {
      position = position.map((stop, control) => stop + Math.sign(this.shown[control] - stop));
    }
    this.wanted = position;
    const [sentence, ...panels] = this.recording.frames[`${position}`] ?? [];
    const failure = panels.length ? "" : sentence;
    if (panels.length) {
      this.shown = position;
      for (const [number, panel] of this.panels.entries()) panel.show(panels[number]);
      this.sentence.textContent = sentence;
      this.tip.hidden = true;
    }
    this.setControls(position);
    this.picture.ariaBusy = `${sentence === undefined}`; // which fades the last one
    document.body.classList.toggle("failed", Boolean(failure));
    this.notice.textContent = failure || (this.isUnanswered ? NO_PYTHON : "");
    this.fetch();
  }

  /** Ask Python for the wanted frame, or else for those next along the control in use. */
  fetch() {
    if (this.isAsking) return;
    const control = Math.max(0, this.inputs.indexOf(/** @type {any} */ (document.activeElement)));
    const missing = this.recording.controls[control].texts
      .map((_, stop) => stop - this.wanted[control])
      .filter((step) => Math.abs(step) <= AHEAD)
      .sort((a, b) => Math.abs(a) - Math.abs(b))
      .map((step) => this.wanted.with(control, this.wanted[control] + step))
      .filter((position) => !this.recording.frames[`${position}`]);
    if (!missing.length) return;
    const positions = missing.slice(0, this.recording.frames[`${this.wanted}`] ? 3 : 1);
    this.isAsking = true;
    this.send("ask", { positions, known: this.recording.pieces.length });
    this.timers.patience = setTimeout(
      () => {
        this.isUnanswered = true;
        this.go(this.wanted);
        this.greet(); // so that a busy kernel's controls end up where these now stand
      },
      channel ? PATIENCE : 0,
    );
  }

  greet() {
    this.send(this.wasMoved ? "moved" : "hello", { position: this.wanted });
  }

  /** @param {string} type @param {object} message */
  send(type, message) {
    channel?.postMessage({ type, take: this.take, ...message });
  }

  /** @param {{type: string, take: string, position: number[], known: number} & Recording} message */
  receive({ type, take, position, known, pieces, frames }) {
    if (take === this.take && (type === "set" || type === "moved")) this.go(position);
    const isOurs = take === this.take && type === "frames" && known <= this.recording.pieces.length;
    if (isOurs) {
      for (const [number, piece] of pieces.entries()) this.recording.pieces[known + number] = piece;
      Object.assign(this.recording.frames, frames);
    }
    if (type === "linked") this.greet(); // what was sent before has reached nobody
    if (isOurs || type === "linked") {
      clearTimeout(this.timers.patience);
      this.isAsking = this.isUnanswered = false;
      this.go(this.wanted);
    }
  }
}

/** @param {string} packed @param {DOMStringMap} facts */
async function play(packed, { start = "", take = "" }) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Player(await new Response(stream).json(), start.split(",").map(Number), take);
}

/** Take the page's theme, which its text colour gives away, and be as high as the contents. */
function fit() {
  const [, green = 0] =
    host.ownerDocument.defaultView?.getComputedStyle(host).color.match(/[\d.]+/g) ?? [];
  root.style.colorScheme = Number(green) > 128 ? "dark" : "light";
  const label = document.fullscreenElement ? "Leave full screen" : "Full screen";
  if (player.button.textContent !== label) player.button.textContent = label;
  const isNarrow = innerWidth < player.recording.size[0];
  if (isNarrow !== document.body.classList.contains("narrow")) {
    document.body.classList.toggle("narrow");
    // A tree that is too wide opens on its root.
    for (const part of document.querySelectorAll(".window")) {
      part.scrollLeft = (part.scrollWidth - part.clientWidth) / 2;
    }
  }
  if (!document.fullscreenElement && innerWidth)
    host.style.height = `${Math.ceil(document.body.getBoundingClientRect().height)}px`;
}

/** Saving and running belong to the notebook. All other keys stay here. @param {KeyboardEvent} event */
function passOn(event) {
  const { key, code, keyCode, ctrlKey, metaKey, shiftKey } = event;
  const runs = key === "Enter" && (shiftKey || ctrlKey || metaKey);
  const cell = /** @type {HTMLElement | null} */ (host.closest(".jp-Cell"));
  if (!cell || !(runs || (key === "s" && (ctrlKey || metaKey)))) return;
  event.preventDefault();
  if (runs) cell.focus();
  const keys = { key, code, keyCode, ctrlKey, metaKey, shiftKey };
  cell.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true }));
}

let player = await play(document.getElementById("recording")?.textContent ?? "", host.dataset);
channel?.addEventListener("message", async ({ data }) => {
  if (data.type === "recording") player = await play(data.packed, data);
  else player.receive(data);
});
/** @type {HTMLElement} */ (host.previousElementSibling).style.display = "none";
fit();
new ResizeObserver(fit).observe(document.body);
setInterval(fit, 500); // no event tells a frame that its page has a new theme
addEventListener("keydown", passOn);
