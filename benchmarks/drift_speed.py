"""How long `tidy --check` takes on 5,000 files and 10,000 commits: `python -m benchmarks.drift_speed`.

The repository is generated. The run fails unless exactly the lines that were made outdated are reported.
"""

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.drift import tidy

FILES, COMMITS, NAMED = 5000, 10_000, 200


def path_of(number: int, folder: str = "src") -> str:
    return f"{folder}/part{number % 100}/module{number}.py"


def module(number: int, version: int, verb: str = "handle") -> str:
    steps = "".join(
        f"def step_{number}_{step}(order):\n    return order.total * {step}\n\n" for step in range(60)
    )
    return f"def {verb}_{number}_order(order):\n    return step_{number}_0(order)\n\n{steps}VERSION = {version}\n"


def put(path: str, text: str) -> str:
    return f"M 100644 inline {path}\ndata {len(text)}\n{text}\n"


def commits() -> Iterator[str]:
    """Of the modules that CLAUDE.md names, 20 move and 20 have their function renamed."""
    chooser = random.Random(1)
    lines = "".join(f"- `handle_{each}_order()` is in `{path_of(each)}`\n" for each in range(NAMED))
    never_there = "- For a new one, write `my_own_handler()` in `src/yours/module.py`.\n"
    yield "".join(put(path_of(each), module(each, 0)) for each in range(FILES)) + put(
        "CLAUDE.md", lines + never_there
    )
    for at in range(1, COMMITS):
        number, is_due = at // 240, at % 240 == 1
        if is_due and number < 20:
            yield f"R {path_of(number)} {path_of(number, 'lib')}\n"
        elif is_due and number < 40:
            yield put(path_of(number), module(number, at, "process"))
        else:
            yield "".join(
                put(path_of(each), module(each, at)) for each in chooser.sample(range(40, FILES), 2)
            )


def generate(folder: Path) -> None:
    stream = "".join(
        f"commit refs/heads/main\ncommitter A <a@example.invalid> {1_700_000_000 + 3600 * at} +0000\ndata 6\nChange\n{each}"
        for at, each in enumerate(commits())
    )
    subprocess.run(["git", "init", "-q", "-b", "main"], cwd=folder, check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input=stream.encode(), check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=folder, check=True)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        generate(Path(name))
        for _ in range(3):
            began = time.perf_counter()
            rows, seconds = tidy(Path(name), "--check")
            print(
                f"{len(rows)} lines in {time.perf_counter() - began:.1f} s (CPU, with git's, {seconds:.1f} s)"
            )
    sys.exit([row["line"] for row in rows if row["new_text"]] != list(range(1, 41)) or len(rows) != 40)
