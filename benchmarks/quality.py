"""How often memvet finds, flags and injects the right thing."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks import datasets
from benchmarks.datasets import Collection
from benchmarks.run import Run, Table
from benchmarks.systems import Fts5, Fts5WithFields, Mem0, Memvet, System
from memvet import Memory, Outcome

TURNS = "LoCoMo turns, recall@10"
FACTS = "LoCoMo facts, recall@10"
CMRC = "CMRC, hit@5"

_HERE = Path(__file__).parent
_SETS = {TURNS: (datasets.locomo_turns, 10), FACTS: (datasets.locomo_facts, 10), CMRC: (datasets.cmrc, 5)}
_SAMPLE = 40


def _shares(system: System, collection: Collection, limit: int) -> Iterator[float]:
    system.load(collection.entries)
    for question in collection.questions:
        hits = system.search(question.text, limit).hits
        found = set().union(*(collection.evidence[hit] for hit in hits))
        yield len(found & question.evidence) / len(question.evidence)


def _recall(
    run: Run, make: Callable[[Path], System], names: Iterable[str], alone: bool = False
) -> dict[str, float]:
    row = {}
    for name in names:
        read, limit = _SETS[name]
        shares: list[float] = []
        for collection in read(run.data):
            with closing(make(run.folder())) as system:
                shares += _shares(system, collection.text_alone() if alone else collection, limit)
        row[name] = mean(shares)
    return row


def recall(run: Run) -> Table:
    return {
        "memvet": _recall(run, Memvet, _SETS),
        "memvet, text alone": _recall(run, Memvet, (TURNS, FACTS), alone=True),
        "FTS5 BM25": _recall(run, Fts5, _SETS),
        "FTS5 BM25, same fields": _recall(run, Fts5WithFields, (TURNS, FACTS)),
    }


def crowded(run: Run) -> Table:
    """memvet prunes its search of a large store, and FTS5 does not. This shows what that costs."""
    table: Table = defaultdict(dict)
    for size in (0, *run.sizes):
        collection = datasets.locomo_among(run.data, size)
        for name, make in (
            ("memvet", Memvet),
            ("FTS5 BM25, same fields", Fts5WithFields),
            ("FTS5 BM25", Fts5),
        ):
            with closing(make(run.folder())) as system:
                column = f"Recall@10 at {len(collection.entries):,}"
                table[name][column] = mean(_shares(system, collection, 10))
    return table


def semantic(run: Run) -> Table:
    return {"memvet with `semantic`": _recall(run, partial(Memvet, model=run.model), (TURNS, FACTS))}


def mem0(run: Run) -> Table:
    return {"mem0": _recall(run, partial(Mem0, python=run.mem0), (TURNS,))} if run.mem0 else {}


def _answers(run: Run, store: datasets.Entry, model: str | None) -> dict[str, float]:
    with closing(Memvet(run.folder(), model)) as system:
        system.load({"text": text} for text in store["records"])

        def share(asked: dict[str, str | None], answerable: bool) -> float:
            hits = [(system.search(question, 10).hits, record) for question, record in asked.items()]
            if answerable:
                return mean(float(record in found) for found, record in hits if record)
            return mean(float(not found) for found, record in hits if not record)

        return {
            "Found": share(store["questions"], answerable=True),
            "Rightly nothing": share(store["questions"], answerable=False),
            "Paraphrase found": share(store["paraphrases"], answerable=True),
            "Other language found": share(store["across_languages"], answerable=True),
        }


def questions(run: Run) -> Table:
    """Small stores, in which the question that nothing answers matters as much as the others."""
    return {
        f"{name.capitalize()}, {how}": _answers(run, store, model)
        for how, model in (("by words", None), (f"with {Path(run.model).name}", run.model))
        for name, store in datasets.load(_HERE / "questions.json").items()
    }


def _scored(flagged: set[object], true: set[object], cases: int) -> dict[str, float]:
    right = len(flagged & true)
    return {"Cases": cases, "Recall": right / len(true), "Precision": right / max(len(flagged), 1)}


def _conflicts(outcome: Outcome) -> list[str]:
    return [each.id for each in outcome.related if each.relation == "conflict"]


def _facts_in_order(run: Run, facts: list[tuple[str, object]]) -> dict[str, float]:
    flagged, true, in_slot = set(), set(), defaultdict(list)
    with closing(Memvet(run.folder())) as system:
        for text, slot in facts:
            outcome = system.memory.remember(text)
            if outcome.status == "saved":
                flagged |= {(outcome.record_id, other) for other in _conflicts(outcome)}
                true |= {(outcome.record_id, other) for other in in_slot[slot] if slot}
                in_slot[slot].append(outcome.record_id)
    return _scored(flagged, true, len(facts))


def _pairs(run: Run, path: Path) -> dict[str, float]:
    pairs, flagged, shown, folder = datasets.lines(path), set(), set(), run.folder()
    for index, pair in enumerate(pairs):
        with Memory(folder / "home", project=f"pair-{index}", cwd=folder) as memory:
            memory.remember(pair["old"])
            outcome = memory.remember(pair["new"])
        flagged |= {index} if _conflicts(outcome) else set()
        shown |= {index} if _conflicts(outcome) or any(each.unclear for each in outcome.related) else set()
    true = {index for index, pair in enumerate(pairs) if pair["conflict"]}
    return _scored(flagged, true, len(pairs)) | {
        "Flagged or asked about": len(shown & true) / len(true),
        "The same, of the other pairs": len(shown - true) / (len(pairs) - len(true)),
    }


def conflicts(run: Run) -> Table:
    table = {
        f"Conflicts: FactConsolidation, list {number}": _facts_in_order(run, facts)
        for number, facts in enumerate(datasets.fact_lists(run.data), 1)
    }
    for path in sorted(_HERE.glob("conflict_pairs*.jsonl")):
        table[f"Conflicts: `{path.name}`"] = _pairs(run, path)
    return table


def cues(run: Run) -> Table:
    turns = list(datasets.user_turns(run.data, ("preference", "goal", "no_memory")))
    with closing(Memvet(run.folder())) as system:
        flagged = {index for index, (text, _) in enumerate(turns) if system.memory.observe(text).cue}
    true = {index for index, (_, worth_keeping) in enumerate(turns) if worth_keeping}
    return {"Cues: Memora": _scored(flagged, true, len(turns))}


def _injections(run: Run, collection: Collection, unrelated: list[str]) -> dict[str, float]:
    with closing(Memvet(run.folder())) as system:
        system.load(collection.entries)
        evidence = {record.id: collection.evidence[record.text] for record in system.memory.records()}

        def injected(prompt: str) -> set[str]:
            context = system.hook(prompt)
            return set().union(*(stands_for for id, stands_for in evidence.items() if id in context))

        return {
            "Records": len(evidence),
            "Related prompts": len(collection.questions),
            "Got their record": mean(
                float(bool(injected(each.text) & each.evidence)) for each in collection.questions
            ),
            "Unrelated prompts": len(unrelated),
            "Got nothing": mean(float(not injected(prompt)) for prompt in unrelated),
        }


def prompts(run: Run) -> Table:
    rows = datasets.lines(_HERE / "prompts.jsonl")
    own = Collection(
        [], {}, [datasets.Question(row["prompt"], {row["record"]}) for row in rows if row["record"]]
    )
    for text in dict.fromkeys(row["record"] for row in rows if row["record"]):
        own.add({"text": text}, {text})
    sample = random.Random(0).sample
    small_talk = [text for text, _ in datasets.user_turns(run.data, ("no_memory",))]
    stores = []
    for facts in datasets.locomo_facts(run.data):
        facts.questions = sample(facts.questions, _SAMPLE)
        stores.append(_injections(run, facts, sample(small_talk, _SAMPLE)))
    # Counts add up, and shares are of equal samples.
    together = {
        column: (sum if isinstance(first, int) else mean)(store[column] for store in stores)
        for column, first in stores[0].items()
    }
    return {
        "`prompts.jsonl`": _injections(run, own, [row["prompt"] for row in rows if not row["record"]]),
        "LoCoMo facts and Memora small talk": together,
    }
