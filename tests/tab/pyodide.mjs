// node pyodide.mjs JOB: runs Python in Pyodide with the site's crypto. JOB is a JSON object.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const { pyodide, site, mounts, code } = JSON.parse(process.argv[2]);
const load = (...path) => import(pathToFileURL(join(...path)).href);
const { loadPyodide } = await load(pyodide, "pyodide.mjs");
const { installCrypto } = await load(site, "crypto.mjs");
const python = await loadPyodide();
await installCrypto(python, (path) => readFile(join(site, path)));
for (const [inside, outside] of Object.entries(mounts)) python.mountNodeFS(inside, outside);
try {
  python.runPython(code);
} catch (error) {
  // Left to Node, the message would drown in a line of Pyodide's minified source.
  console.error(error.message);
  process.exitCode = 1;
}
