"""Finding a record in other words, with and without its keywords. The stores are in stores/."""

import io
import json
import os
from contextlib import closing, redirect_stdout
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from benchmarks import datasets
from benchmarks.run import Run, Table
from benchmarks.systems import Fts5, Memvet
from memvet.hosts import hook

HALVES = {"tuned on": 0, "held out": 1}


def injected(system: Memvet, prompt: str) -> str:
    """The prompt hook, in this process."""
    event = {"hook_event_name": "UserPromptSubmit", "session_id": os.urandom(8).hex(), "prompt": prompt}
    stdin = io.TextIOWrapper(io.BytesIO(json.dumps(event | {"cwd": str(system.folder)}).encode()))
    with (
        patch("sys.stdin", stdin),
        patch.dict(os.environ, system.environment),
        redirect_stdout(io.StringIO()) as said,
    ):
        hook.main("claude-code")
    return json.loads(said.getvalue())["hookSpecificOutput"]["additionalContext"] if said.getvalue() else ""


def _memvet(system: Memvet, rows: list[datasets.Entry]) -> dict[str, float]:
    ids = {record.text: record.id for record in system.memory.records()}
    needed = [row for row in rows if "text" in row]
    others = [injected(system, row["task"]) for row in rows if "text" not in row]
    return {
        "Recall@5": mean(float(row["text"] in system.search(row["question"], 5).hits) for row in needed),
        "Hook gave it": mean(float(ids[row["text"]] in injected(system, row["task"])) for row in needed),
        "Hook stayed silent": mean(float(not any(id in said for id in ids.values())) for said in others),
    }


def _fts5(system: Fts5, rows: list[datasets.Entry]) -> dict[str, float]:
    found = ((row["text"], system.search(row["question"], 5).hits) for row in rows if "text" in row)
    return {"Recall@5": mean(float(any(hit.startswith(f"{text}\n") for hit in hits)) for text, hits in found)}


def other_words(run: Run) -> Table:
    table = {}
    for path in sorted(Path(__file__).with_name("stores").glob("*.jsonl")):
        rows, name = datasets.lines(path), path.stem.capitalize()
        records, held_out = [row for row in rows if "text" in row], rows[HALVES["held out"] :: 2]
        with closing(Memvet(run.folder())) as system:
            system.load({"text": row["text"], "keywords": row["keywords"]} for row in records)
            table |= {f"{name}, {half}": _memvet(system, rows[first::2]) for half, first in HALVES.items()}
        with closing(Memvet(run.folder())) as system:
            system.load({"text": row["text"]} for row in records)
            table[f"{name}, held out, no keywords"] = _memvet(system, held_out)
        with closing(Fts5(run.folder())) as baseline:
            baseline.load({"text": "\n".join((row["text"], *row["keywords"]))} for row in records)
            table[f"{name}, held out, FTS5 with the keywords"] = _fts5(baseline, held_out)
    return table
