"""A real screen as an SVG picture: `python -m tools.picture` makes the README's."""

from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.terminal import RIGHT, Terminals, play_by_keys

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "table.svg"
_WIDTH, _HEIGHT = 9, 18
_COLOURS = {
    "black": "#101418",
    "red": "#e5484d",
    "green": "#46b866",
    "brown": "#e2b93d",
    "blue": "#4c8dff",
    "magenta": "#c678dd",
    "cyan": "#3fc1c9",
    "white": "#dde1e6",
    "brightblack": "#7d8590",
}


def svg(screen):
    """`screen` is pyte's. Each character has its own place, so the font's widths do not matter."""
    grounds, texts = [], {}
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, ground = _colour(cell.fg, "white"), _colour(cell.bg, "black")
            ink, ground = (ground, ink) if cell.reverse else (ink, ground)
            if ground != _COLOURS["black"]:
                grounds.append((ground, x, y))
            if cell.data.strip():
                texts.setdefault((y, ink, cell.bold), []).append((x, cell.data))
    size = f'width="{screen.columns * _WIDTH}" height="{screen.lines * _HEIGHT}"'
    font = 'font-family="DejaVu Sans Mono, Consolas, Menlo, monospace" font-size="15"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} text-anchor="start">']
    lines.append(f'<rect {size} fill="{_COLOURS["black"]}"/>')
    for colour in dict.fromkeys(each for each, _x, _y in grounds):
        cells = ((x * _WIDTH, y * _HEIGHT) for each, x, y in grounds if each == colour)
        path = "".join(f"M{x} {y}h{_WIDTH}v{_HEIGHT}h-{_WIDTH}z" for x, y in cells)
        lines.append(f'<path fill="{colour}" d="{path}"/>')
    for (y, ink, is_bold), cells in texts.items():
        spans = "".join(f'<tspan x="{x * _WIDTH}">{escape(text)}</tspan>' for x, text in cells)
        weight = ' font-weight="bold"' * is_bold
        lines.append(f'<text y="{y * _HEIGHT + 14}" fill="{ink}"{weight}>{spans}</text>')
    return "\n".join([*lines, "</svg>\n"])


def _colour(name, default):
    name = default if name == "default" else name
    return _COLOURS.get(name) or _COLOURS.get(name.removeprefix("bright")) or f"#{name}"


def main():
    with TemporaryDirectory() as folder, Terminals(folder) as terminals:
        terminal = terminals.open("play", "--name", "Anna", "--cycles", 4, "--clock", "5+3")
        play_by_keys(terminal, r"(?s)last trick: .*▶ Your turn: follow", bids=lambda: False)
        terminal.press(RIGHT).watch(0.5)
        PICTURE.write_text(svg(terminal.screen), encoding="utf-8")


if __name__ == "__main__":
    main()
