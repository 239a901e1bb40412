"""Does ten times the input cost ten times as much? Repetitive text is what makes a pattern blow up."""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from memvet import Memory, MemvetError

UNITS = [
    *' \n\t-#>*[(<`"\\|:/.=1a一的，',
    "- a\n",
    "  - ",
    "<!--",
    "```\n",
    "a.",
    "1 ",
    "a@",
    "记住",
    "remember ",
    "2026-",
    "---\n",
]
SMALL = 6_000


def _observe(memory: Memory, folder: Path, text: str) -> None:
    memory.observe(f"Remember {text}x")


def _remember(memory: Memory, folder: Path, text: str) -> None:
    memory.remember(f"x{text[: len(text) // 31]}x", body=f"x{text}x")


def _recall(memory: Memory, folder: Path, text: str) -> None:
    memory.recall(f"x{text[: len(text) // 31]}x")


def _record_file(memory: Memory, folder: Path, text: str) -> None:
    memory.remember("A note")
    (memory.home / "memory/records/mine.md").write_text(f"---\ntags: {text}\n---\nx", encoding="utf-8")
    (memory.home / "memory/records/other.md").write_text(
        f"---\nkind: note\n---\nx\n<!-- body -->\n{text}", encoding="utf-8"
    )
    memory.sync()


def _profile(memory: Memory, folder: Path, text: str) -> None:
    memory.remember("I like tea", kind="preference")
    with (memory.home / "memory/profile.md").open("a", encoding="utf-8") as file:
        file.write(f"- x{text}x\n")
    memory.sync()


def _import(memory: Memory, folder: Path, text: str) -> None:
    (folder / "MEMORY.md").write_text(f"- x{text}x\n", encoding="utf-8")
    memory.import_file("MEMORY.md", dry_run=True)


def _tidy(memory: Memory, folder: Path, text: str) -> None:
    for name in ("MEMORY.md", "policy.md"):
        (folder / name).write_text(f"- x{text}x\n", encoding="utf-8")
    memory.tidy("MEMORY.md", ["policy.md"])


def _seconds(read: Callable[[Memory, Path, str], None], unit: str, size: int) -> float:
    with tempfile.TemporaryDirectory() as folder, Memory(Path(folder, "home"), cwd=folder) as memory:
        memory.projects()
        start = time.process_time()
        with suppress(MemvetError):
            read(memory, Path(folder), unit * (size // len(unit.encode())))
        return time.process_time() - start


def main() -> None:
    print("| Reader | Slowest text | 6 KB, s | 60 KB, s | Ratio |\n|---|---|--:|--:|--:|")
    for read in (_observe, _remember, _recall, _record_file, _profile, _import, _tidy):
        large, unit = max((_seconds(read, unit, 10 * SMALL), unit) for unit in UNITS)
        small = _seconds(read, unit, SMALL)
        print(
            f"| {read.__name__[1:]} | `{unit!r}` | {small:.3f} | {large:.3f} | {large / small:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
