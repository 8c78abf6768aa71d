import sys

from . import FOLDER, GENERATORS, render

for name in sys.argv[1:] or GENERATORS:
    size = (FOLDER / f"{name}.json").write_bytes(render(name).encode())
    print(f"{name}.json: {size:,} bytes")
