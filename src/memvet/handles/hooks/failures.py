"""The log of hooks that failed. It is a plain file, since the ledger may be what failed."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.time import instant, system_clock

LOG = "hooks.log"
_LINES = 100


def _reason(error: BaseException) -> str:
    """Another exception's message could hold the owner's words, so only its place is given."""
    if isinstance(error, MemvetError):
        return one_line(str(error), 500)
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = f" ({Path(trace.tb_frame.f_code.co_filename).name}:{trace.tb_lineno})" if trace else ""
    return type(error).__name__ + place


def not_loaded(error: BaseException) -> str:
    return tr(
        f"memvet could not load your memory: {_reason(error)} `memvet doctor` says more.",
        f"memvet 未能加载你的记忆：{_reason(error)} 详情请运行 `memvet doctor`。",
    )


def log(home: Path, host: str, error: BaseException) -> None:
    line = f"{instant(system_clock())} {one_line(host, 40)} {_reason(error)}"
    with suppress(OSError, ValueError):
        print(f"memvet: {line}", file=sys.stderr, flush=True)
    with suppress(OSError, ValueError):
        home.mkdir(0o700, parents=True, exist_ok=True)
        lines = [*_lines(home)[-_LINES:], line]
        with open(home / LOG, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write("\n".join([*lines, ""]).encode(errors="replace"))


def _lines(home: Path) -> list[str]:
    with suppress(OSError):
        return (home / LOG).read_text(encoding="utf-8", errors="replace").splitlines()
    return []


def since(home: Path, host: str, at: str | None) -> str | None:
    """Why the host's hook last failed, if that was after `at`."""
    rows = (line.split(" ", 2) for line in reversed(_lines(home)))
    return next((row[2] for row in rows if len(row) == 3 and row[1] == host and row[0] > (at or "")), None)
