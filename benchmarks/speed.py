"""Times and memory at several sizes. Systems that are compared take turns, so that they meet the same load."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import count, cycle, filterfalse, islice
from pathlib import Path
from statistics import median, quantiles

from benchmarks import datasets
from benchmarks.datasets import Entry
from benchmarks.run import Run, Table
from benchmarks.systems import Fts5, Mem0, Memvet, System

RECALL = "Recall p95, ms"

# mem0's local store reads every record for each search, and takes minutes to fill.
_MEM0_UP_TO = 10_000
# A million entries in one file would pass the limit on its size.
_IN_ONE_FILE = 100_000
_QUERIES = 300
_MEM0_QUERIES = 100
_WRITES = 100
_HOOKS = 30
_STARTS = 3
# A process starts with its parent's peak, so the one that is measured needs a small parent.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss; "
    "print(peak / 1024 ** (2 if sys.platform == 'darwin' else 1))"
)


def corpus(data: Path) -> Iterator[Entry]:
    """LoCoMo's turns, then the same again without end, each with the second half of a random other."""
    turns = [entry for collection in datasets.locomo_turns(data) for entry in collection.entries]
    choose, seen = random.Random(0).choice, set()
    for lap in count():
        for turn in turns:
            own, other = turn["text"].split(), choose(turns)["text"].split()
            text = " ".join(own[: len(own) // 2 + 1] + other[len(other) // 2 + 1 :] if lap else own)
            if hash(text.casefold()) not in seen:
                seen.add(hash(text.casefold()))
                yield turn | {"text": text, "thread": f"{lap}-{turn['observed_at']}"}


def _seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def _searches(systems: dict[str, System], queries: list[str]) -> Table:
    times: dict[str, list[float]] = {name: [] for name in systems}
    for index, query in enumerate([queries[-1], *queries]):
        for name, system in systems.items():
            seconds = system.search(query, 10).seconds
            if index:
                times[name].append(seconds * 1000)
    return {
        name: {"Recall p50, ms": median(each), RECALL: quantiles(each, n=20)[-1]}
        for name, each in times.items()
    }


def _import(system: Memvet, entries: Iterator[Entry]) -> dict[str, float]:
    script = "import sys, memvet; memvet.Memory().import_file(sys.argv[1], accept=True)"
    seconds, peaks = 0.0, []
    while batch := list(islice(entries, _IN_ONE_FILE)):
        path = system.write_entries(batch)
        start = time.perf_counter()
        peaks.append(
            float(system.run([sys.executable, "-c", _PEAK, sys.executable, "-c", script, str(path)]))
        )
        seconds += time.perf_counter() - start
    return {"Import, s": seconds, "Import peak, MB": max(peaks)}


def _repository(folder: Path) -> Path:
    root = folder / "atlas"
    subprocess.run(["git", "init", "-q", root], check=True)
    (root / "CLAUDE.md").write_text("- Run the tests before a commit.\n", encoding="utf-8")
    for command in ("add .", "-c user.name=bench -c user.email=bench@example.org commit -qm Start"):
        subprocess.run(["git", *command.split()], cwd=root, check=True)
    return root


def _processes(system: Memvet, queries: list[str]) -> dict[str, float]:
    """What a person waits for, each as a whole process, in a project that is set up for Claude Code."""
    system.run(system.command("setup", "claude-code", "--scope", "project", "--yes"))
    rows = datasets.lines(Path(__file__).with_name("prompts.jsonl"))
    system.load({"text": text} for text in dict.fromkeys(row["record"] for row in rows) if text)
    system.memory.remember("Install packages with pnpm", commands=["npm install"])
    # As the last connection, each process has the ledger's log to fold in when it ends.
    system.memory.close()
    prompts = random.Random(0).sample([row["prompt"] for row in rows], len(rows))
    english, chinese = cycle(filter(str.isascii, prompts)), cycle(filterfalse(str.isascii, prompts))
    questions, searches = cycle(queries), cycle(queries)

    def start_after_git() -> None:
        (system.cwd / ".git/index").touch()
        system.event("SessionStart")

    actions: dict[str, Callable[[], object]] = {
        "Prompt hook": lambda: system.hook(next(questions)),
        "Prompt hook, English task": lambda: system.hook(next(english)),
        "Prompt hook, Chinese task": lambda: system.hook(next(chinese)),
        "Conversation start after `git add`": start_after_git,
        "Conversation start": lambda: system.event("SessionStart"),
        "Tool hook": lambda: system.event(
            "PreToolUse", tool_name="Bash", tool_input={"command": "git status"}
        ),
        "`memvet recall`": lambda: system.run(system.command("recall", next(searches))),
    }
    times: dict[str, list[float]] = {name: [] for name in actions}
    bare = []
    for _ in range(_HOOKS):
        for name, action in actions.items():
            times[name].append(_seconds(action))
            bare.append(_seconds(system.run, [sys.executable, "-c", "pass"]))
    # A hook that fails is quick, and exits with 0.
    if (log := system.memory.home / "hooks.log").exists():
        raise RuntimeError(f"A timed hook failed: {log.read_text(encoding='utf-8')}")
    ratios = {f"{name} ÷ `python -c pass`": median(each) / median(bare) for name, each in times.items()}
    return {"`python -c pass`, ms": median(bare) * 1000, **ratios}


def _first_answer(system: Memvet, query: str) -> tuple[float, float]:
    """Seconds from starting the MCP server to its first hits, and its peak memory."""
    client = {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "bench", "version": "0"},
    }
    messages = (
        {"id": 1, "method": "initialize", "params": client},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "recall", "arguments": {"query": query}}},
    )
    command = [sys.executable, "-c", _PEAK, *system.command("mcp")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=system.cwd, env=system.environment, **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            if "id" in message:
                result = json.loads(server.stdout.readline())["result"]
        seconds = time.perf_counter() - start
        if not result["structuredContent"]["hits"]:
            raise RuntimeError(f"The MCP server found nothing: {result}")
        return seconds, float(server.communicate()[0])


def _memvet(run: Run, size: int, queries: list[str]) -> Table:
    entries, folder = corpus(run.data), run.folder()
    with closing(Memvet(folder, cwd=_repository(folder))) as memvet, closing(Fts5(run.folder())) as fts5:
        imported = _import(memvet, islice(entries, size))
        fts5.load(islice(corpus(run.data), size))
        table = _searches({"memvet": memvet, "FTS5 BM25": fts5}, queries)
        row = table["memvet"]
        row["One write, ms"] = median(memvet.add(entry["text"]) for entry in islice(entries, _WRITES)) * 1000
        starts, peaks = zip(*(_first_answer(memvet, query) for query in queries[:_STARTS]), strict=True)
        row |= {"Start to first answer, s": median(starts), "MCP server peak, MB": max(peaks)}
        row |= _processes(memvet, queries) | imported
    return table


def _mem0(run: Run, size: int, queries: list[str]) -> Table:
    entries, folder = corpus(run.data), run.folder()
    with closing(Mem0(folder, run.mem0)) as mem0:
        mem0.load(islice(entries, size))
        table = _searches({"mem0": mem0}, queries[:_MEM0_QUERIES])
        table["mem0"]["One write, ms"] = (
            median(mem0.add(each["text"]) for each in islice(entries, _WRITES)) * 1000
        )
    starts = []
    for query in queries[:_STARTS]:
        start = time.perf_counter()
        with closing(Mem0(folder, run.mem0)) as mem0:
            mem0.search(query, 10)
            starts.append(time.perf_counter() - start)
    table["mem0"]["Start to first answer, s"] = median(starts)
    return table


def speed(run: Run) -> Table:
    asked = [each.text for collection in datasets.locomo_turns(run.data) for each in collection.questions]
    queries = random.Random(0).sample(asked, min(_QUERIES, len(asked)))
    table: Table = {}
    for size in run.sizes:
        rows = _memvet(run, size, queries) | (
            _mem0(run, size, queries) if run.mem0 and size <= _MEM0_UP_TO else {}
        )
        table |= {f"{name}, {size:,}": row for name, row in rows.items()}
    return table
