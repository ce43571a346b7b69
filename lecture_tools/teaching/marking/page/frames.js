// Frames for what students wrote. Their sandbox allows no script, and their policy no request.

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE = `
  body { margin: 12px 16px; font: 14px/1.5 system-ui, sans-serif; color: #1f2328 }
  body > h2 { margin: 1.2em 0 .4em; font-size: 1em; color: #0072b2 }
  .given { color: #8c959f }
  .inert pre { white-space: pre-wrap }
  .why { padding: 4px 8px; border-left: 4px solid #0072b2; background: #d9ecf7 }`;

export class Frame {
  #shown = "";

  /** @param {Document} inside */
  constructor(inside) {
    this.inside = inside;
  }

  /** @param {HTMLIFrameElement} frame */
  static async in(frame) {
    const style = await (await fetch("inert.css")).text();
    const loaded = new Promise((done) => frame.addEventListener("load", done));
    frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
      <style>${STYLE}${style}</style><body>`;
    await loaded;
    return new Frame(/** @type {Document} */ (frame.contentDocument));
  }

  /**
   * The same text again keeps its place.
   * @param {string} html
   */
  show(html) {
    if (html === this.#shown) return;
    this.#shown = html;
    this.inside.body.innerHTML = html;
    this.inside.documentElement.scrollTo(0, 0);
  }

  /** @param {number} screens */
  scroll(screens) {
    const root = this.inside.documentElement;
    root.scrollBy(0, screens * root.clientHeight);
  }
}
