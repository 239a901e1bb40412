"""What a tool call that matches nothing costs, with 1,000 triggers on record: `python benchmarks/triggers.py`."""

import json
import os
import resource
import subprocess
import sys
import sysconfig
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from memvet import Memory

RUNS = 40
CALLS = {
    "A shell command": ("Bash", {"command": 'cd src && git status | grep "a b" > log.txt; cat $HOME/a.py'}),
    "An edit": ("Edit", {"file_path": "src/a.py"}),
}


def cpu_seconds(command: list[str], given: str, home: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = os.environ | {"MEMVET_HOME": str(home)}
    done = subprocess.run(command, input=given, env=environment, capture_output=True, text=True, check=True)
    assert not done.stdout + done.stderr, "it matched, or failed"
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(folder: Path) -> None:
    home, project = folder / "home", folder / "atlas"
    subprocess.run(["git", "init", "-q", project], check=True)
    with Memory(home, cwd=project) as memory:
        for number in range(500):
            program = "git" if number % 2 else f"tool{number}"
            memory.remember(
                f"Rule {number}", commands=[f"{program} job{number} --now"], paths=[f"part{number}/**"]
            )
    hook = [str(Path(sysconfig.get_path("scripts"), "memvet")), "hook", "claude-code"]
    for name, (tool, given) in CALLS.items():
        event = {"hook_event_name": "PreToolUse", "cwd": str(project), "tool_name": tool, "tool_input": given}
        turns = [
            (
                cpu_seconds(hook, json.dumps(event), home),
                cpu_seconds([sys.executable, "-c", "pass"], "", home),
            )
            for _ in range(RUNS)
        ]
        ours, bare = map(median, zip(*turns, strict=True))
        print(f"{name}: {ours * 1000:.0f} ms, {ours / bare:.1f} times `python -c pass`")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
