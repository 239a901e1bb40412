"""The time and memory that `memvet learn` takes over a gigabyte of made-up Claude Code transcripts."""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks import datasets

_TURNS = 50  # in a conversation


def write(folder: Path, size: int, calls: int) -> None:
    """Every typed message is different, which is the slower case."""
    prompts = [row["prompt"] for row in datasets.lines(Path(__file__).with_name("prompts.jsonl"))]
    chosen, output = random.Random(0), "    return render(request, 'page.html', {\"rows\": rows})\n" * 60
    (transcripts := folder / ".claude/projects/bench").mkdir(parents=True)
    written = turn = 0
    while written < size:
        turn += 1
        common = {"cwd": str(folder), "sessionId": str(turn // _TURNS)}
        common["timestamp"] = (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=turn)).isoformat()
        typed = f"{chosen.choice(prompts)} {chosen.choice(prompts)} ({turn})"
        result = {"type": "user", "message": {"content": [{"type": "tool_result", "content": output}]}}
        rows = [
            {"type": "user", "origin": {"kind": "human"}, "message": {"content": typed}},
            *[
                {"type": "assistant", "message": {"content": [{"type": "tool_use"}]}},
                result | {"toolUseResult": output},
            ]
            * calls,
            {"type": "assistant", "message": {"content": [{"type": "text", "text": typed * 8}]}},
        ]
        with (transcripts / f"{common['sessionId']}.jsonl").open("a") as file:
            written += file.write("".join(json.dumps(common | row) + "\n" for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.transcripts", description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1024)
    parser.add_argument("--calls", type=int, default=2, help="tool calls in a turn")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch), options.megabytes << 20, options.calls)
        start, command = time.perf_counter(), [sys.executable, "-m", "memvet", "learn", "--json"]
        environment = {"HOME": scratch, "PATH": os.environ["PATH"]}
        done = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, check=True)
        used, seconds = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - start
    print(
        f"{json.loads(done.stdout)['messages']:,} messages in {seconds:.0f} s "
        f"({used.ru_utime + used.ru_stime:.0f} s of CPU), with {used.ru_maxrss >> 10} MB at most"
    )


if __name__ == "__main__":
    main()
