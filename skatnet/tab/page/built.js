// `python run.py site` fills these in.

/** Empty for the relay that serves the page. */
export const RELAY = "";
/** The pack of each module that is fetched only when it is imported.
 * @type {Record<string, string>} */
export const PACKS = {};
/** What Pyodide asks of its list of packages, which we do without.
 * @type {object} */
export const PYODIDE = {};
/** By language, from `before_python` in wording.py.
 * @type {Record<string, Record<string, string>>} */
export const WORDS = {};
