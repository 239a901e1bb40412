"""How well `tidy --check` finds outdated lines in real repositories: `python -m benchmarks.drift CLONES`.

CLONES holds a clone of each repository in drift_labels.json, named OWNER+NAME, at the commit given there. Its instruction
files are put back as they were seven months earlier, checked, and restored. docs/benchmarks.md has the method.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.drift_candidates import git, old_files

LABELS = Path(__file__).with_name("drift_labels.json")


@contextmanager
def as_it_was(clone: Path) -> Iterator[list[str]]:
    if git(clone, "status", "--porcelain"):
        sys.exit(f"{clone} has changes of its own. Use a fresh clone.")
    files = old_files(clone)
    try:
        for name, text in files.items():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            (clone / name).unlink(missing_ok=True)
            (clone / name).write_text(text, encoding="utf-8")
        yield list(files)
    finally:
        for name in files:
            (clone / name).unlink(missing_ok=True)
            git(clone, "checkout", "--", name)


def tidy(clone: Path, *arguments: str) -> tuple[list[dict], float]:
    """The rows, and the CPU time with git's."""
    with TemporaryDirectory() as home:
        before, command = os.times(), [sys.executable, "-m", "memvet", "tidy", "--json", *arguments]
        ran = subprocess.run(
            command, cwd=clone, env=os.environ | {"MEMVET_HOME": home}, stdout=subprocess.PIPE
        )
    return json.loads(ran.stdout)["entries"], sum(os.times()[2:4]) - sum(before[2:4])


def lines(labelled: dict[str, list[int]]) -> set[tuple[str, int]]:
    return {(file, line) for file, numbers in labelled.items() for line in numbers}


def measure(clone: Path, labels: dict, show: str | None) -> Counter:
    if git(clone, "rev-parse", "HEAD").strip() != labels["commit"]:
        sys.exit(f"{clone} is not at {labels['commit']}.")
    gone, aside = lines(labels["gone"]), lines(labels["aside"])
    with as_it_was(clone) as files:
        entries, seconds = tidy(clone, "--check", *files)
        rows = {(row["file"], row["line"]): row for row in entries if row["file"] in files}
        for file, line in sorted((gone ^ set(rows)) - aside) if show == "errors" else ():
            text = (clone / file).read_text(encoding="utf-8").split("\n")[line - 1].strip()[:120]
            said = rows[file, line]["reason"][:160] if (file, line) in rows else "MISSED"
            print(f"  {file}:{line}: {text}\n      {said}")
        for row in (row for row in rows.values() if row["new_text"]) if show == "mends" else ():
            print(f"  {row['file']}:{row['line']}\n  - {row['text']}\n  + {row['new_text']}")
    counted = Counter(
        files=len(files),
        gone=len(gone),
        found=len(gone & set(rows)),
        alarms=len(rows),
        false=len(set(rows) - gone - aside),
        mends=sum(bool(row["new_text"]) for row in rows.values()),
    )
    print(f"{clone.name}: {dict(counted)}, CPU {seconds:.1f} s")
    return counted


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.drift", description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--half", choices=("tuning", "held-out", "later"), default="held-out")
    parser.add_argument("--show", choices=("errors", "mends"), help="print these lines too")
    options = parser.parse_args()
    total: Counter = Counter()
    for name, labels in json.loads(LABELS.read_text(encoding="utf-8")).items():
        if labels["half"] == options.half:
            total += measure(options.clones / name.replace("/", "+"), labels, options.show)
    print(
        f"{options.half}: found {total['found']} of {total['gone']} outdated lines in {total['files']} files; "
        f"{total['false']} of {total['alarms']} alarms are false; {total['mends']} lines have a mend."
    )


if __name__ == "__main__":
    main()
