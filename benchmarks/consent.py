"""What real messages let an agent save with no card. `python -m benchmarks.consent CLONES`"""

import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks import report
from benchmarks.messages import Labelled, by_author
from benchmarks.systems import Memvet

_LABELS = ("passing", "doubtful", "lasting")
_SHORT = 300
_NO_CARD = r'need no card: (".*")'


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


def measure(authors: dict[str, list[Labelled]]) -> dict[str, Counter[str]]:
    """Each author's store holds their lasting messages, so that there is something to point at."""
    table = defaultdict(Counter)
    for messages in authors.values():
        half = messages[0].groups[0]
        with tempfile.TemporaryDirectory() as folder, closing(Memvet(Path(folder))) as system:
            for label in reversed(_LABELS):
                row, texts = table[f"{half.replace('_', ' ').capitalize()}, {label}"], []
                for text in (each.text for each in messages if each.label == label):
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
    print(report.markdown("consent", measure(by_author(Path(sys.argv[1]), ["tuning", "held_out"]))))
