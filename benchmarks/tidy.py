"""How long a tidy takes, and how that grows: `python benchmarks/tidy.py [SCALE ...]`.

At scale 1 the index has 2,000 entries and there are 500 source files, half of each in Chinese. The
files are generated, and the run fails unless every entry gets the action that it was written to get.
"""

import random
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from memvet import Memory

# The rule, an entry that no source mentions, finished work, and the line that accepts a source.
ENGLISH = (
    "{} orders are delivered within {} days.",
    "The {} account is looked after by the north office.",
    "[x] Sent the {} price list",
    "Approved by Dana Wu on 2026-02-20, effective 2026-03-01.",
)
CHINESE = (
    "{}订单在 {} 天内送达。",
    "{}由北区办事处对接。",
    "{}的价目表已经发出。",
    "经王敏批准，自2026年3月1日起生效。",
)
SYLLABLES = [consonant + vowel for consonant in "bdgklmnprstvz" for vowel in "aiou"]
CHARACTERS = "松柏枫桦榕槐柳杉楠桐岚峰岭岳峡溪湾澜沧渊鹤鹿麟鹏鸿燕鲸麒骏驰琥珀琳琅瑶璇瑾珊瑚翡"


def names(chooser: random.Random, pieces: str | list[str], count: int) -> list[str]:
    found: dict[str, None] = {}
    while len(found) < count:
        found["".join(chooser.sample(pieces, 4)).capitalize()] = None
    return list(found)


def generate(folder: Path, scale: int) -> list[str]:
    """Writes the files, and returns the action that each entry should get."""
    chooser = random.Random(1)
    entries: list[str] = []
    expected: list[str] = []
    (folder / "sources").mkdir()
    for (rule, unsourced, finished, approval), pieces in ((ENGLISH, SYLLABLES), (CHINESE, CHARACTERS)):
        pool = names(chooser, pieces, 250 * scale * 12)
        for start in range(0, len(pool), 12):
            kept, changed, unknown, done, *others = pool[start : start + 12]
            rules = "".join(f"- {rule.format(name, 7)}\n" for name in (kept, changed, *others))
            (folder / "sources" / f"{len(entries)}.md").write_text(f"{approval}\n\n{rules}", encoding="utf-8")
            entries += [
                rule.format(kept, 7),
                rule.format(changed, 14),
                unsourced.format(unknown),
                finished.format(done),
            ]
            expected += ["keep", "replace", "confirm", "history"]
    (folder / "MEMORY.md").write_text("".join(f"- {entry}\n" for entry in entries), encoding="utf-8")
    return expected


def measure(scale: int) -> bool:
    with TemporaryDirectory() as name, Memory(Path(name, "home"), "bench", cwd=name) as memory:
        expected = generate(Path(name), scale)
        began = time.perf_counter(), time.process_time()
        tidied = memory.tidy("MEMORY.md", ["sources"])
        filed = time.perf_counter(), time.process_time()
        memory.accept(tidied.proposal_id or "")
        applied = time.perf_counter(), time.process_time()
    wrong = Counter(
        pair
        for pair in zip(expected, (row.action for row in tidied.entries), strict=True)
        if pair[0] != pair[1]
    )
    print(
        f"{len(expected):,} entries, {len(tidied.sources):,} sources: "
        f"table {filed[0] - began[0]:.1f} s (CPU {filed[1] - began[1]:.1f} s), "
        f"applying {applied[0] - filed[0]:.1f} s (CPU {applied[1] - filed[1]:.1f} s), wrong rows: {dict(wrong) or 0}"
    )
    return not wrong


if __name__ == "__main__":
    results = [measure(int(scale)) for scale in sys.argv[1:] or (1, 10)]
    sys.exit(not all(results))
