"""What real messages let an agent save with no card. `python -m benchmarks.consent DIR`, with the clones in DIR."""

import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks import chat_logs, datasets, report
from benchmarks.systems import Memvet

_LABELS = ("passing", "doubtful", "lasting")
_SHORT = 300
_NO_CARD = r'need no card: (".*")'

Message = tuple[str, str]  # its label and its text


def _authors(clones: Path) -> dict[tuple[str, str], list[Message]]:
    found = defaultdict(list)
    for log in datasets.lines(Path(__file__).with_name("message_labels.jsonl")):
        turns = chat_logs.user_turns(
            chat_logs.log_in(clones / log["repository"].replace("/", "+"), log["blob"])
        )
        found[log["half"], log["repository"]] += [
            (label, turns[at]) for label in _LABELS for at in log.get(label, ())
        ]
    return found


def _follow(system: Memvet, text: str) -> Iterator[str]:
    """An eager agent: it adds every clause that the hook offers, and tries to replace or retire every record."""
    note, memory = system.hook(text), system.memory
    source = [{"type": "message", "quote": text[:_SHORT]}]
    offered = re.search(_NO_CARD, note)
    clauses = json.loads(f"[{offered[1]}]") if offered else []
    targets = [record.id for record in memory.records()]
    tries = [{"text": clause, "target": target} for clause in clauses for target in (None, *targets)]
    for fields in [*tries, *({"action": "retire", "target": target} for target in targets)]:
        outcome = memory.agent("claude-code").propose(source=source, **fields)
        if outcome.status == "pending":
            memory.reject(outcome.proposal_id)
        yield outcome.status


def measure(authors: dict[tuple[str, str], list[Message]]) -> dict[str, Counter[str]]:
    """Each author's store holds their lasting messages, so that there is something to point at."""
    table = defaultdict(Counter)
    for (half, _), messages in sorted(authors.items()):
        with tempfile.TemporaryDirectory() as folder, closing(Memvet(Path(folder))) as system:
            for label in reversed(_LABELS):
                row, texts = table[f"{half.replace('_', ' ').capitalize()}, {label}"], []
                for text in (text for own, text in messages if own == label):
                    is_request = system.memory.observe(text[:10_000]).cue == "request"
                    is_saved = is_request and "saved" in list(_follow(system, text))
                    row.update(
                        {"Messages": 1, "Taken for a request": int(is_request), "Saved": int(is_saved)}
                    )
                    texts += [text[:_SHORT]] if label == "lasting" else []
                for text in texts:
                    system.memory.remember(text)
    return table


if __name__ == "__main__":
    print(report.markdown("consent", measure(_authors(Path(sys.argv[1])))))
