"""How long the review page takes to answer on a large store: `python -m benchmarks.pages`.

The real command is asked over loopback. The records are generated: words drawn by Zipf's law, with a fixed seed.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate, count, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from memvet import Memory

_WORDS = 8_000
_TAGS = 200
_CARDS = 20
_IMPORTED = 10_000
_REQUESTS = 40

Ask = Callable[..., str]


def _sentences() -> Iterator[str]:
    chance = random.Random(0)
    syllables = [first + second for first in "bcdfghklmnprstvz" for second in "aeiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(_WORDS)]
    weights = list(accumulate(1 / (rank + 10) for rank in range(_WORDS)))
    return (" ".join(chance.choices(words, cum_weights=weights, k=14)) for _ in count())


def _lines(path: Path, sentences: Iterator[str], size: int) -> Path:
    entries = ({"text": text, "tags": [f"t{n % _TAGS}"]} for n, text in enumerate(islice(sentences, size)))
    path.write_text("".join(f"{json.dumps(entry)}\n" for entry in entries))
    return path


def _fill(folder: Path, size: int, sentences: Iterator[str]) -> None:
    """The records, then an inbox of ordinary cards and one large import."""
    with Memory(folder / "home", "atlas", cwd=folder) as memory:
        memory.import_file(_lines(folder / "records.jsonl", sentences, size), accept=True)
        for text in islice(sentences, _CARDS):
            memory.observe(f"One more thing. {text}. That is all.")
            source = [{"type": "message", "quote": text}]
            memory.agent("bench").propose(text, source=source, score=8, write_reason="The next task needs it")
        memory.import_file(_lines(folder / "waiting.jsonl", sentences, min(size, _IMPORTED)))


@contextmanager
def _page(folder: Path) -> Iterator[Ask]:
    environment = os.environ | {"HOME": str(folder), "MEMVET_HOME": str(folder / "home"), "MEMVET_LANG": "en"}
    command = [sys.executable, "-m", "memvet", "ui", "--no-open", "--json"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            browser.addheaders = [("Accept", "application/json")]
            browser.open(url).close()

            def ask(path: str, **form: str) -> str:
                with browser.open(url.partition("/?")[0] + path, urlencode(form).encode() or None) as answer:
                    return answer.read().decode()

            yield ask
        finally:
            server.terminate()


def _requests(ask: Ask) -> dict[str, Callable[[int], object]]:
    inbox, listing = ask("/"), ask("/records")
    card, csrf = re.search(r"/cards/\w+", inbox)[0], re.search(r'name="csrf" value="(.+?)"', inbox)[1]
    changes = re.findall(r'name="change" value="(\w+)"', inbox)
    records = re.findall(r'"(/records/\w+)">(.+?)<', listing)
    receipts = []

    def words(turn: int, many: int) -> str:
        return "+".join(records[turn % len(records)][1].split()[:many])

    def accept(turn: int) -> None:
        receipts.append(json.loads(ask("/decide", csrf=csrf, change=changes[0], do="accept"))["receipt"])

    return {
        f"Inbox, {_CARDS} cards and an import": lambda turn: ask("/"),
        "Accept": accept,
        "Undo": lambda turn: ask("/undo", csrf=csrf, receipt=receipts.pop()),
        "Import, a page": lambda turn: ask(f"{card}?page={turn + 1}"),
        "Import, filtered": lambda turn: ask(f"{card}?q={words(turn, 1)}"),
        "Records": lambda turn: ask(f"/records?page={turn + 1}"),
        "Records by tag": lambda turn: ask(f"/records?tag=t{turn}"),
        "Records by a tag that none has": lambda turn: ask("/records?tag=none"),
        "Records as of a day": lambda turn: ask(f"/records?as_of={time.strftime('%Y-%m-%d')}"),
        "Search": lambda turn: ask(f"/records?q={words(turn, 3)}"),
        "A record": lambda turn: ask(records[turn % len(records)][0]),
        "What the agent sees": lambda turn: ask("/context?scope=project:atlas"),
        "Profile": lambda turn: ask("/profile"),
        "People": lambda turn: ask("/people"),
        "Health, without `check`": lambda turn: ask("/health"),
        "Audit log": lambda turn: ask("/log"),
    }


def measure(folder: Path, size: int) -> dict[str, dict[str, float]]:
    if not (folder / "home").exists():
        _fill(folder, size, _sentences())
    # As any earlier `memvet inbox` would have: the first scan of a folder reads every file.
    with Memory(folder / "home", cwd=folder) as memory:
        memory.sync()
    with _page(folder) as ask:
        requests = _requests(ask)
        times: dict[str, list[float]] = {name: [] for name in requests}
        for turn in range(_REQUESTS):
            for name, request in requests.items():
                start = time.perf_counter()
                request(turn)
                times[name].append((time.perf_counter() - start) * 1000)
    return {
        name: {"p50, ms": median(each), "p95, ms": quantiles(each, n=20)[-1]} for name, each in times.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the store for the next run")
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = (arguments.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        table = measure(folder, arguments.size)
    print(f"| {arguments.size:,} records | p50, ms | p95, ms |\n|---|--:|--:|")
    for name, row in table.items():
        print(f"| {name} | " + " | ".join(f"{value:.0f}" for value in row.values()) + " |")


if __name__ == "__main__":
    main()
