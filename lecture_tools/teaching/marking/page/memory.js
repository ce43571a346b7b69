// What the browser keeps through a reload: the marker's choices, and marks that are not saved yet.

/**
 * @import {Mark} from "./server.js"
 * @typedef {{mark: Mark, version: string}} Draft `version` is the answer's, when it was begun.
 */

/**
 * @template T
 * @param {Storage} storage
 * @param {string} topic
 */
function shelf(storage, topic) {
  /** @type {(key: string) => string} */
  const place = (key) => `lecture-marking:${topic}:${key}`;
  return {
    /** @type {(key: string) => T | null} */
    get: (key) => JSON.parse(storage.getItem(place(key)) ?? "null"),
    /** @type {(key: string, value: T) => void} */
    set: (key, value) => storage.setItem(place(key), JSON.stringify(value)),
    /** @type {(key: string) => void} */
    delete: (key) => storage.removeItem(place(key)),
  };
}

/** @param {string} folder Another class's folder may be served at the same address tomorrow. */
export const memoryFor = (folder) => ({
  /** @type {ReturnType<typeof shelf<Draft>>} */
  drafts: shelf(localStorage, `${folder}:draft`),
  /** @type {ReturnType<typeof shelf<string>>} */
  choices: shelf(localStorage, folder),
  /** @type {ReturnType<typeof shelf<string>>} */
  thisTab: shelf(sessionStorage, folder),
});
