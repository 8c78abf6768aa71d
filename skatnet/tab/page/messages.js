// Types only: what the page and its worker tell each other.

/**
 * @typedef {object} Start
 * @property {string} relay
 * @property {string} site
 * @property {string} fragment
 * @property {string} languages
 * @property {boolean} is_installed
 */

/** @typedef {{start?: Start, chosen?: string, redial?: true, isUpToDate?: true}} ToWorker */

/**
 * @typedef {object} FromWorker
 * @property {string} [frame]
 * @property {{name: string, content: Uint8Array<ArrayBuffer>, isAskedFor: boolean}} [download]
 * @property {{cause: string, what?: string}} [stopped] `cause` is a key of the curtain's words.
 * @property {true} [forget]
 * @property {true} [mayUpdate]
 */

// oxlint-disable-next-line require-module-specifiers -- it makes this file a module
export {};
