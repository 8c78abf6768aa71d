from . import FOLDER, KINDS, render

for kind in KINDS:
    path = FOLDER / f"{kind}.json"
    size = path.write_bytes(render(kind).encode())
    print(f"{path.name}: {size:,} bytes")
