"""Python's sources as bytecode, which a tab loads three times as fast. Pyodide itself compiles."""

import hashlib
import pickle
import shutil
from pathlib import Path

from . import pinned

_JOB = """
import importlib.util, marshal, pickle

with open("/job/sources", "rb") as file:
    sources, optimize = pickle.load(file)
# Marked as not to be checked against a source, so it needs no date.
head = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
compiled = {
    path + "c": head + marshal.dumps(compile(source, path, "exec", 0, True, optimize))
    for path, source in sources.items()
}
with open("/job/compiled", "wb") as file:
    pickle.dump(compiled, file)
"""


def compiled(files: dict[str, bytes], *, is_stripped: bool = False) -> dict[str, bytes]:
    """Other files stay as they are. `is_stripped` leaves out docstrings and assertions."""
    sources = {path: files[path] for path in sorted(files) if path.endswith(".py")}
    job, pyodide = pickle.dumps((sources, 2 if is_stripped else 0)), pinned.pyodide()

    def make(folder: Path) -> None:
        if (node := shutil.which("node")) is None:
            raise pinned.BuildError("Building the site needs Node.js 20 or newer.")
        (folder / "sources").write_bytes(job)
        (folder / "job.py").write_text(_JOB, encoding="utf-8")
        command = [node, Path(__file__).with_suffix(".mjs"), pyodide, folder]
        pinned.run("Pyodide could not compile the sources", command)
        (folder / "sources").unlink()

    name = hashlib.sha256(job + (_JOB + pyodide.parent.name).encode()).hexdigest()[:16]
    folder = pinned.made_once(pinned.CACHE / "bytecode" / name, make)
    others = {path: content for path, content in files.items() if path not in sources}
    return others | pickle.loads((folder / "compiled").read_bytes())
