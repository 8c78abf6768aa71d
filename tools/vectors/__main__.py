from . import FILES, FOLDER, render

for name in FILES:
    path = FOLDER / name
    path.parent.mkdir(exist_ok=True)
    size = path.write_bytes(render(name).encode())
    print(f"{name}: {size:,} bytes")
