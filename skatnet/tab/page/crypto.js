// Gives Python the back end that skatnet/crypto/backend.py imports in a browser.

const EXTENSION = "_skatnet_crypto.so";

/**
 * Call it before skatnet is imported.
 * @param {any} pyodide
 * @param {(path: string) => Promise<Uint8Array>} bytesOf reads a file of the site
 */
export async function installCrypto(pyodide, bytesOf) {
  // Python loads an extension only from a real file, never from an archive on its path.
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.FS.writeFile(`${folder}/${EXTENSION}`, await bytesOf(EXTENSION));
  pyodide.runPython(`
    import site, sys
    sys.path_importer_cache.pop(site.getsitepackages()[0], None)
    import _skatnet_crypto
  `);
}
