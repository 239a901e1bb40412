"""The prompt hook on messages that developers really typed. docs/benchmarks.md has the method."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean

from benchmarks import datasets, report
from benchmarks.chat_logs import log_in, user_turns
from benchmarks.other_words import injected
from benchmarks.systems import Memvet
from memvet.language.prompts import typed_in_codex

# For each BLOB:TURN, the lines of the store that bear on it, or null if that is doubtful.
LABELS = Path(__file__).with_name("prompt_labels.jsonl")
STORE = Path(__file__).with_name("stores") / "developer.jsonl"


def _outcomes(system: Memvet, clones: Path, rules: list[str]) -> Iterator[tuple[str, str, bool, bool]]:
    """Each message's half and language, whether it needs a record, and whether the hook did right."""
    ids = {record.text: record.id for record in system.memory.records()}
    for author in datasets.lines(LABELS):
        for place, lines in author["messages"].items():
            if lines is not None:
                blob, turn = place.split(":")
                message = user_turns(log_in(clones / author["repository"], blob))[int(turn)]
                said = injected(system, typed_in_codex(message))
                given = {line for line, rule in enumerate(rules, 1) if ids[rule] in said}
                is_right = bool(given.intersection(lines)) if lines else not given
                yield author["half"], author["language"], bool(lines), is_right


def measure(clones: Path) -> dict[str, dict[str, float]]:
    records = [row for row in datasets.lines(STORE) if "text" in row]
    found: dict[str, dict[bool, list[float]]] = defaultdict(lambda: defaultdict(list))
    for fields, name in ((("text", "keywords"), ""), (("text",), ", no keywords")):
        with tempfile.TemporaryDirectory() as scratch, closing(Memvet(Path(scratch))) as system:
            system.load({field: row[field] for field in fields} for row in records)
            for half, language, needs, is_right in _outcomes(system, clones, [r["text"] for r in records]):
                for group in [half + name] if name else [half, f"{half}, {language}"]:
                    found[group][needs].append(float(is_right))
    return {
        group: {
            "Need a record": len(rights[True]),
            "Hook gave one": mean(rights[True]),
            "Need none": len(rights[False]),
            "Hook stayed silent": mean(rights[False]),
        }
        for group, rights in sorted(found.items())
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.real_prompts", description=__doc__)
    parser.add_argument(
        "clones", type=Path, help=f"holds a full clone at OWNER/NAME of each repository in {LABELS.name}"
    )
    print(report.markdown("real_prompts", measure(parser.parse_args().clones)))


if __name__ == "__main__":
    main()
