"""The `semantic` extra: records that mean what the query means, fused with those that share its words.

Vectors are made when they are first needed, so that no write and no hook ever loads a model.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from memvet.core.serve import embedding
from memvet.language.messages import tr
from memvet.language.terms import search_terms
from memvet.model.errors import MemvetError
from memvet.model.results import Notice
from memvet.model.scope import View
from memvet.storage import config
from memvet.storage.ledger.search import near_the_best
from memvet.storage.store import Store

_BATCH = 256
# A record that shares no word with the query is a guess unless it is this close, and nearly the closest.
_CLOSE = 0.2
_OF_THE_CLOSEST = 0.75
_MEANING = 0.4  # the weight of closeness, where the best match by words has 1


def embed(store: Store, model: str | None = None, rebuild: bool = False) -> tuple[str, int]:
    """Download the model if need be, switch search by meaning on, and make every missing vector."""
    name = model or store.config.semantic_model or embedding.DEFAULT_MODEL
    if (folder := store.cwd / Path(name).expanduser()).is_dir():
        name = str(folder.resolve())
    loaded = embedding.load(name, download=True)
    config.change(store.home, "semantic_model", name)
    vectors = store.ledger.search.vectors
    if rebuild:
        with store.ledger.transaction():
            vectors.clear()
    missing = vectors.missing(name)
    for start in range(0, len(missing), _BATCH):
        _add(store, name, loaded, missing[start : start + _BATCH])
    return name, len(missing)


def catch_up(store: Store) -> list[Notice]:
    """Before a search, and outside its snapshot: embed what is new, and say what search by meaning lacks."""
    name = store.config.semantic_model
    if not name:
        return []
    try:
        model = embedding.load(name)
    except MemvetError as error:
        return [Notice("", error.code, tr(f"Searched by words alone. {error}", f"本次只按字词搜索。{error}"))]
    missing = store.ledger.search.vectors.missing(name)
    # A store that cannot be written is still searched.
    with suppress(MemvetError):
        _add(store, name, model, missing[:_BATCH])
        del missing[:_BATCH]
    message = tr(
        f"Records searched by words alone: {len(missing):,}. Run `memvet embed` to make their vectors.",
        f"有 {len(missing):,} 条记录只按字词搜索。请运行 `memvet embed` 为它们生成向量。",
    )
    return [Notice("", "vectors_missing", message)] if missing else []


def _add(store: Store, name: str, model: embedding.Model, seqs: Sequence[int]) -> None:
    search = store.ledger.search
    if not (records := search.numbered(seqs)):
        return
    # A batch is padded to its longest text.
    order = sorted(records, key=lambda seq: len(records[seq].text))
    vectors = dict(zip(order, model.vectors([records[seq].text for seq in order]), strict=True))
    with store.ledger.transaction(durable=False):
        # One that was forgotten or edited while the model ran must not leave a vector behind.
        kept = [seq for seq, now in search.numbered(order).items() if now.text == records[seq].text]
        search.vectors.put(name, [(seq, vectors[seq]) for seq in kept])


def fused(store: Store, query: str, view: View, by_words: dict[int, float], limit: int) -> dict[int, float]:
    name, search = store.config.semantic_model, store.ledger.search
    if not name or not search_terms(query):
        return by_words
    try:
        model = embedding.load(name)
    except MemvetError:
        return by_words
    vectors = dict(search.vectors.read(name, view.scopes))
    closeness = dict(zip(vectors, model.closeness(query, list(vectors.values())), strict=True))
    close = {seq: score for seq, score in closeness.items() if score >= _CLOSE}
    in_view = {seq: close[seq] for seq in search.best_in_view(close, view, limit)}
    best = max(by_words.values(), default=1)
    return {
        seq: by_words.get(seq, 0) / best + _MEANING * closeness.get(seq, _CLOSE)
        for seq in (*by_words, *near_the_best(in_view, limit, _OF_THE_CLOSEST))
    }
