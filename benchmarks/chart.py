"""The docs' bar chart, as SVG."""

from html import escape

from benchmarks.quality import TURNS
from benchmarks.run import Table
from benchmarks.speed import RECALL

_WIDTH = 720
_LABELS = 210
_BARS = 420
_ROW = 26


def _panel(title: str, bars: dict[str, float], form: str, longest: float, top: int) -> list[str]:
    parts = [f'<text x="20" y="{top}" font-weight="bold">{escape(title)}</text>']
    for index, (name, value) in enumerate(bars.items(), 1):
        y, width = top + index * _ROW, _BARS * value / longest
        colour = "#0b7a6b" if name.startswith("memvet") else "#9aa5b1"
        parts += [
            f'<text x="{_LABELS - 10}" y="{y}" text-anchor="end">{escape(name.replace("`", ""))}</text>',
            f'<rect x="{_LABELS}" y="{y - 14}" width="{width:.1f}" height="18" fill="{colour}"/>',
            f'<text x="{_LABELS + width + 6:.1f}" y="{y}">{form.format(value)}</text>',
        ]
    return parts


def draw(tables: dict[str, Table]) -> str:
    found = {name: row[TURNS] for name, row in tables.get("recall", {}).items()}
    found = dict(sorted(found.items(), key=lambda bar: -bar[1]))
    # The million would dwarf the sizes at which the systems can be compared.
    times = {name: row[RECALL] for name, row in tables.get("speed", {}).items() if "000,000" not in name}
    second = 30 + (len(found) + 2) * _ROW
    height = second + (len(times) + 1) * _ROW
    slowest = max(times.values(), default=1)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        'font-family="system-ui, sans-serif" font-size="14" fill="#1f2933">',
        f'<rect width="{_WIDTH}" height="{height}" rx="8" fill="#fff"/>',
        *_panel(f"{TURNS} (higher is better)", found, "{:.3f}", 1, 30),
        *_panel(
            "Search time at p95, by records stored (lower is better)", times, "{:.1f} ms", slowest, second
        ),
        "</svg>\n",
    ]
    return "\n".join(parts)
