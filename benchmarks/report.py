"""Results as Markdown. `python -m benchmarks.report` renews the docs' tables and chart from results.json."""

import re
from pathlib import Path
from typing import Any

from benchmarks import chart, datasets
from benchmarks.run import Table

PUBLISHED = Path(__file__).with_name("results.json")

_PAGE = Path(__file__).parents[1] / "docs/benchmarks.md"


def _cell(value: float | None, share: bool) -> str:
    if value is None:
        return ""
    if isinstance(value, int) or value >= 100:
        return f"{value:,.0f}"
    return f"{value:.3f}" if share else f"{value:.2f}" if value < 1 else f"{value:.1f}"


def markdown(name: str, table: Table) -> str:
    rows, columns = list(table), list(dict.fromkeys(column for row in table.values() for column in row))
    grid = [["", *columns]]
    grid += [[row, *(_cell(table[row].get(column), name != "speed") for column in columns)] for row in rows]
    if name == "speed":
        grid = [list(line) for line in zip(*grid, strict=True)]
    grid.insert(1, ["---", *["--:"] * (len(grid[0]) - 1)])
    return "\n".join(f"| {' | '.join(line)} |" for line in grid)


def publish(results: dict[str, Any]) -> None:
    blocks = {name: markdown(name, table) for name, table in results["tables"].items()}
    blocks["machine"] = results["machine"]
    page = re.sub(
        r"(?s)(<!-- (\w+) -->\n).*?(<!-- /\2 -->)",
        lambda match: f"{match[1]}{blocks.get(match[2], '')}\n{match[3]}",
        _PAGE.read_text(encoding="utf-8"),
    )
    _PAGE.write_text(page, encoding="utf-8")
    _PAGE.with_suffix(".svg").write_text(chart.draw(results["tables"]), encoding="utf-8")


if __name__ == "__main__":
    publish(datasets.load(PUBLISHED))
