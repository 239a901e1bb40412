"""How tidy fares against real documents: `python benchmarks/documents.py ENTRIES.json FOLDER`.

Each entry is `[text, truth, words]`. The truth is `holds`, `changed` or `unsaid`, and `words` are some from the
passage that decides it. Each entries file names the documents that it was written for.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from memvet import Memory

RIGHT = {"holds": "keep", "changed": "replace", "unsaid": "confirm"}


def outcome(row, truth: str, words: str) -> str:
    holds = ["".join(words.split()) in "".join((each.quote or "").split()) for each in row.source]
    shown = any(holds[:1])
    if row.action == RIGHT[truth] and (shown or truth == "unsaid"):
        return "right"
    if row.action != "confirm":
        return "wrong"
    return (
        "shows the right passage"
        if shown
        else "shows it further down"
        if any(holds)
        else "misses the passage"
    )


def main(entries_file: str, folder: str) -> bool:
    entries = json.loads(Path(entries_file).read_text(encoding="utf-8"))["entries"]
    with TemporaryDirectory() as name, Memory(Path(name, "home"), cwd=name) as memory:
        Path(name, "MEMORY.md").write_text("".join(f"- {each[0]}\n" for each in entries), encoding="utf-8")
        rows = memory.tidy("MEMORY.md", accepted=[Path(folder).resolve()]).entries
    outcomes = [outcome(row, *entries[row.line - 1][1:]) for row in rows]
    for row, found in zip(rows, outcomes, strict=True):
        print(
            f"{found:24} {row.finding:10} {row.text} | {''.join(each.quote or '' for each in row.source[:1])[:80]}"
        )
    print(dict(Counter(outcomes)))
    return "wrong" not in outcomes


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
