// Small helpers for the page's own elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

/** @type {(tag: string, ...content: (Node | string)[]) => HTMLElement} */
export function make(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/**
 * Only a change is written, or a screen reader would read the text again.
 * @type {(id: string, text: string) => void}
 */
export function write(id, text) {
  const place = element(id, HTMLElement);
  if (place.textContent !== text) place.textContent = text;
}

/**
 * Only changes are written, or a list that is open would close.
 * @type {(list: HTMLSelectElement, options: [value: string, text: string][], chosen: string) => void}
 */
export function offer(list, options, chosen) {
  list.length = options.length;
  options.forEach(([value, text], n) => {
    const option = list.options[n];
    if (option.value !== value || option.textContent !== text) {
      Object.assign(option, { value, textContent: text });
    }
  });
  if (list.value !== chosen) list.value = chosen;
}
