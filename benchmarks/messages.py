"""The live hint and `learn`'s ranking, on messages that developers really typed. docs/benchmarks.md has the method."""

import argparse
import json
import os
import tempfile
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks import datasets, report
from benchmarks.chat_logs import log_in, user_turns
from memvet import Memory

LABELS = Path(__file__).with_name("message_labels.jsonl")


class Labelled(NamedTuple):
    text: str
    label: str
    log: str
    groups: tuple[str, str]


def by_author(clones: Path, halves: list[str]) -> dict[str, list[Labelled]]:
    found = defaultdict(list)
    for log in (each for each in datasets.lines(LABELS) if each["half"] in halves):
        turns = user_turns(log_in(clones / log["repository"], log["blob"]))
        groups = (log["half"], f"{log['half']}, {log['language']}")
        for label in ("lasting", "passing", "doubtful"):
            found[log["repository"]] += [
                Labelled(turns[at], label, log["blob"], groups) for at in log.get(label, ())
            ]
    return found


def as_transcripts(folder: Path, messages: list[Labelled]) -> dict[datetime, Labelled]:
    (transcripts := folder / "projects/author").mkdir(parents=True)
    by_time = {}
    # In the order of their text, so that the labels cannot break a tie.
    for minute, each in enumerate(sorted(messages)):
        at = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=minute)
        by_time[at] = each
        row = {
            "type": "user",
            "cwd": str(folder),
            "timestamp": at.isoformat(),
            "message": {"content": each.text},
        }
        with (transcripts / f"{each.log}.jsonl").open("a") as file:
            print(json.dumps(row), file=file)
    os.environ.update(dict.fromkeys(("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"), str(folder)))
    return by_time


def learned(memory: Memory, by_time: dict[datetime, Labelled], every: bool) -> list[list[Labelled]]:
    found = memory.learn(dry_run=True, all=every).candidates
    return [[by_time[datetime.fromisoformat(said.at)] for said in each.said] for each in found]


def listed_early(groups: list[list[Labelled]]) -> list[Labelled]:
    """What `learn` lists before a fifth of this author's passing messages."""
    early, room = [], sum(each.label == "passing" for group in groups for each in group) / 5
    for group in groups:
        room -= sum(each.label == "passing" for each in group)
        if room <= 0:
            break
        early += group
    return early


def measure(clones: Path, halves: list[str]) -> dict[str, dict[str, float]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for messages in by_author(clones, halves).values():
        with tempfile.TemporaryDirectory() as scratch, Memory(Path(scratch) / "home", cwd=scratch) as memory:
            by_time = as_transcripts(Path(scratch), messages)
            early = set(listed_early(learned(memory, by_time, every=True)))
            offered = {each for group in learned(memory, by_time, every=False) for each in group}
            for each in messages:
                cue = memory.observe(each.text).cue
                facts = [
                    "",
                    *(["cued"] if cue else []),
                    *([cue] if cue else []),
                    *(["early"] if each in early else []),
                    *(["offered"] if each in offered else []),
                ]
                for group in each.groups:
                    counts[group].update(f"{each.label} {fact}".strip() for fact in facts)
    return {
        group: {
            "Lasting": count["lasting"],
            "Passing": count["passing"],
            "Lasting, marked": count["lasting cued"] / count["lasting"],
            "Passing, marked": count["passing cued"] / count["passing"],
            "Lasting, listed early": count["lasting early"] / count["lasting"],
            "Lasting, on the card": count["lasting offered"],
            "Passing, on the card": count["passing offered"],
            "Passing, as requests": count["passing request"],
        }
        for group, count in sorted(counts.items())
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.messages", description=__doc__)
    parser.add_argument(
        "clones", type=Path, help=f"holds a full clone at OWNER/NAME of each repository in {LABELS.name}"
    )
    parser.add_argument("--half", nargs="+", choices=["tuning", "held_out"], default=["tuning"])
    options = parser.parse_args()
    wanted = {log["repository"] for log in datasets.lines(LABELS) if log["half"] in options.half}
    if missing := sorted(name for name in wanted if not (options.clones / name).is_dir()):
        parser.error(f"clone these into {options.clones} first: {' '.join(missing)}")
    print(report.markdown("messages", measure(options.clones, options.half)))


if __name__ == "__main__":
    main()
