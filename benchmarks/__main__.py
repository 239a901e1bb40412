"""Run the benchmarks. docs/benchmarks.md says what they measure and where the data is published."""

import argparse
import json
import os
import platform
import sqlite3
import tempfile
import time
from pathlib import Path

from benchmarks import datasets, other_words, quality, report, speed
from benchmarks.run import Run

# Each section, and the table that it adds rows to.
SECTIONS = {
    "recall": (quality.recall, "recall"),
    "crowded": (quality.crowded, "crowded"),
    "semantic": (quality.semantic, "recall"),
    "mem0": (quality.mem0, "recall"),
    "questions": (quality.questions, "questions"),
    "other_words": (other_words.other_words, "other_words"),
    "conflicts": (quality.conflicts, "rules"),
    "cues": (quality.cues, "rules"),
    "prompts": (quality.prompts, "prompts"),
    "speed": (speed.speed, "speed"),
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, required=True, help="the folder that holds the data sets")
    add("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS), help="run only these sections")
    add(
        "--sizes", nargs="+", type=int, default=[5_900, 100_000], help="records in the speed section's stores"
    )
    add("--mem0", type=Path, default=os.environ.get("MEM0_PYTHON"), help="the Python of mem0's environment")
    add("--model", default="Xenova/all-MiniLM-L6-v2", help="the embedding model")
    add("--json", type=Path, default=Path("build/benchmarks.json"), help="where to write the figures")
    add("--publish", action="store_true", help="also renew these rows in results.json and the docs")
    options = parser.parse_args()
    if not options.data.is_dir():
        parser.error(f"{options.data} is not a folder. docs/benchmarks.md says what it should hold.")
    return options


def _machine() -> str:
    return (
        f"Measured on {time.strftime('%Y-%m-%d')} on {os.cpu_count()} cores ({platform.system()}, "
        f"{platform.machine()}), with Python {platform.python_version()} and SQLite {sqlite3.sqlite_version}."
    )


def _save(path: Path, tables: dict[str, dict[str, object]]) -> dict[str, object]:
    results = {"machine": _machine(), "tables": tables}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(results, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    return results


def main() -> None:
    options, tables = _options(), {}
    if not options.mem0:
        print("mem0 is left out: name its environment's Python with --mem0 or MEM0_PYTHON.\n")
    for section in options.only:
        measure, name = SECTIONS[section]
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as scratch:
            rows = measure(Run(options.data, Path(scratch), options.sizes, options.mem0, options.model))
        if not rows:
            continue
        print(
            f"## {section} ({time.perf_counter() - start:.0f} s)\n\n{report.markdown(name, rows)}\n",
            flush=True,
        )
        tables.setdefault(name, {}).update(rows)
        _save(options.json, tables)
        if options.publish:
            published = datasets.load(report.PUBLISHED)["tables"] if report.PUBLISHED.exists() else {}
            published.setdefault(name, {}).update(rows)
            report.publish(_save(report.PUBLISHED, published))


if __name__ == "__main__":
    main()
