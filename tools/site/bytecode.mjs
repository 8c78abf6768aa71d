// node bytecode.mjs PYODIDE FOLDER: runs FOLDER/job.py in Pyodide, with that folder as /job.
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")).href);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/job", folder);
python.runPython("import runpy; runpy.run_path('/job/job.py', run_name='__main__')");
