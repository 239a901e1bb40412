"""memvet and its peers behind one small interface. Each times its own calls."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

from benchmarks.datasets import Entry
from memvet import Memory
from memvet.language.vocabulary import FUNCTION_WORDS

# Processes keep their bytecode, as they do for users.
_ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


class Found(NamedTuple):
    hits: list[str]
    seconds: float


class Memvet:
    def __init__(self, folder: Path, model: str | None = None, cwd: Path | None = None) -> None:
        self.folder, self.model, self.cwd = folder, model, cwd or folder
        self.memory = Memory(folder / "home", cwd=self.cwd)
        self.environment = _ENVIRONMENT | {"MEMVET_HOME": str(folder / "home"), "HOME": str(folder)}

    def write_entries(self, entries: Iterable[Entry]) -> Path:
        path = self.folder / "entries.jsonl"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries)
        return path

    def load(self, entries: Iterable[Entry]) -> None:
        self.memory.import_file(self.write_entries(entries), accept=True)
        if self.model:
            self.memory.embed(self.model)

    def add(self, text: str) -> float:
        start = time.perf_counter()
        outcome = self.memory.remember(text)
        seconds = time.perf_counter() - start
        if outcome.status != "saved":
            raise RuntimeError(f"A timed write was not saved: {outcome}")
        return seconds

    def search(self, query: str, limit: int) -> Found:
        start = time.perf_counter()
        hits = self.memory.recall(query, limit=limit).hits
        return Found([hit.text for hit in hits], time.perf_counter() - start)

    def command(self, *arguments: str) -> list[str]:
        return [str(Path(sys.executable).with_name("memvet")), *arguments]

    def run(self, command: list[str], given: str = "") -> str:
        """What the command prints, run as a whole process on this store."""
        options = {"cwd": self.cwd, "env": self.environment, "encoding": "utf-8", "check": True}
        return subprocess.run(command, input=given, stdout=subprocess.PIPE, **options).stdout

    def hook(self, prompt: str) -> str:
        """What the prompt hook injects at the first prompt of a conversation."""
        output = json.loads(self.event("UserPromptSubmit", prompt=prompt))
        return output["hookSpecificOutput"]["additionalContext"]

    def event(self, name: str, **fields: object) -> str:
        """The hook's reply to one event of a new conversation."""
        ids = {"session_id": os.urandom(8).hex(), "prompt_id": os.urandom(8).hex()}
        event = {"hook_event_name": name, "cwd": str(self.cwd), **ids, **fields}
        return self.run(self.command("hook", "claude-code"), json.dumps(event))

    def close(self) -> None:
        self.memory.close()


def _paired(text: str) -> str:
    """FTS5 does not split Chinese, so it is given character pairs, as its users do."""
    if text.isascii():
        return text
    return re.sub(
        r"([\u3400-\u9fff])(?=([\u3400-\u9fff])?)", lambda at: f" {at[1]}{at[2]} " if at[2] else " ", text
    )


def _any_word(query: str) -> str:
    # Function words would only slow it down.
    words = [word for word in re.findall(r"\w+", _paired(query).lower()) if word not in FUNCTION_WORDS]
    return " OR ".join(f'"{word}"' for word in words or [""])


class Fts5:
    """SQLite's own BM25 over the text, with Porter stems: any of the query's words may match."""

    def __init__(self, folder: Path) -> None:
        self.db = sqlite3.connect(folder / "fts5.db")
        self.db.execute(
            "CREATE VIRTUAL TABLE texts USING fts5(words, text UNINDEXED, tokenize = 'porter unicode61')"
        )

    def load(self, entries: Iterable[Entry]) -> None:
        with self.db:
            self.db.executemany(
                "INSERT INTO texts VALUES (?, ?)", ((_paired(each["text"]), each["text"]) for each in entries)
            )

    def search(self, query: str, limit: int) -> Found:
        start = time.perf_counter()
        sql = "SELECT text FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT ?"
        rows = self.db.execute(sql, (_any_word(query), limit)).fetchall()
        return Found([text for (text,) in rows], time.perf_counter() - start)

    def close(self) -> None:
        self.db.close()


class Fts5WithFields(Fts5):
    """The same, given all that memvet is given. It scores every match, and its weights are not tuned."""

    def load(self, entries: Iterable[Entry]) -> None:
        self.entries, rows = list(entries), []
        for each in self.entries:
            day = f"{date.fromisoformat(each['observed_at']):%d %B %Y}".lstrip("0")
            rows.append(
                (" ".join([each["text"], day, *(cited["quote"] for cited in each.get("source", ()))]),)
            )
        with self.db:
            self.db.executemany("INSERT INTO texts (words) VALUES (?)", rows)

    def search(self, query: str, limit: int) -> Found:
        start, entries = time.perf_counter(), self.entries
        own = dict(
            self.db.execute("SELECT rowid - 1, -rank FROM texts WHERE texts MATCH ?", (_any_word(query),))
        )
        mean, square = (sum(score**power for score in own.values()) / len(entries) for power in (1, 2))
        spread, scores, best = (square - mean**2) ** 0.5, defaultdict(float), defaultdict(float)
        for at, score in own.items():
            thread = entries[at]["thread"]
            best[thread] = max(best[thread], score)
            for other, share in ((at, 1), (at + 1, 0.3), (at - 1, 0.15), (at + 2, 0.15)):
                if 0 <= other < len(entries) and entries[other]["thread"] == thread:
                    scores[other] += share * score
        for at in scores:
            scores[at] += 0.3 * best[entries[at]["thread"]] + 3 * spread * (entries[at]["subject"] in query)
        return Found(
            [entries[at]["text"] for at in nlargest(limit, scores, scores.get)], time.perf_counter() - start
        )


class Mem0:
    def __init__(self, folder: Path, python: Path) -> None:
        command = [python, "-P", Path(__file__).with_name("mem0_peer.py"), folder]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=_ENVIRONMENT
        )

    def _ask(self, **request: object) -> Found:
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            raise RuntimeError("mem0 stopped; its own error is above. See docs/benchmarks.md for its set-up.")
        return Found(**json.loads(line))

    def load(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.add(entry["text"])

    def add(self, text: str) -> float:
        return self._ask(add=text).seconds

    def search(self, query: str, limit: int) -> Found:
        return self._ask(search=query, limit=limit)

    def close(self) -> None:
        self.process.communicate()


System = Memvet | Fts5 | Mem0
