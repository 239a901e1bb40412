"""Answering a question, and browsing."""

from memvet.core.serve import semantic
from memvet.core.serve.people import when_named
from memvet.core.serve.rank import ranked
from memvet.core.serve.serve import serve
from memvet.core.serve.switch import switched_off
from memvet.core.serve.weak import marked
from memvet.frozen import replace
from memvet.language.messages import label, tr
from memvet.language.terms import search_terms
from memvet.language.vocabulary import GENERIC_WORDS
from memvet.model import limits, values
from memvet.model.kinds import KINDS
from memvet.model.record import STATUSES, Record
from memvet.model.results import Answer, Notice
from memvet.model.scope import View
from memvet.model.time import Day, read_day
from memvet.storage.store import Store

_SUGGESTIONS_SEARCHED = 500
_KIND_WORDS = {
    "prefer": "preference", "偏好": "preference",
    "goal": "goal", "目标": "goal",
    "rule": "rule", "规则": "rule",
    "decis": "decision", "决定": "decision", "决策": "decision",
    "handoff": "handoff", "交接": "handoff",
}  # fmt: skip


def day_asked(store: Store, as_of: object) -> Day:
    return Day.of(read_day("as_of", as_of, store.today())) if as_of else store.today()


def recall(
    store: Store,
    query: str,
    *,
    limit: int = 10,
    as_of: object = None,
    history: bool = False,
    role: str | None = None,
    kind: str | None = None,
    tag: str | None = None,
    everywhere: bool = False,
) -> Answer:
    query = values.text("query", query)
    limit = int(values.number("limit", limit, 1, limits.HITS))
    kind = values.one_of(KINDS)("kind", kind) if kind else None
    history, tag = values.flag("history", history), tag and values.label("tag", tag)
    others = {group.scope for group in store.ledger.records.counts(store.today())} if everywhere else ()
    scopes = tuple(dict.fromkeys((*store.visible(role), *sorted(others))))
    view = View(scopes, day_asked(store, as_of), history, kind, tag, everywhere)
    if not everywhere and switched_off(store):
        return serve(store, [], view, limit)
    without_model, wanted = semantic.catch_up(store), limit
    while True:
        found = ranked(store, query, view, wanted) + _of_kind_asked(store, query, view, wanted)
        answer = serve(store, when_named(store, query, view, found), view, limit)
        # Withheld records must not crowd out the ones behind them.
        if len(answer.hits) >= limit or len(found) < wanted:
            break
        wanted = wanted * 4 + 8
    notices = without_model + answer.notices + (_unaccepted(store, query, view) if history else [])
    return marked(store, query, replace(answer, notices=notices[: max(limit, 10)]))


def _of_kind_asked(store: Store, query: str, view: View, limit: int) -> list[Record]:
    """Records do not name their own kind, so "What are my goals?" shares no word with its answers."""
    words = set(search_terms(query))
    kinds = [
        _KIND_WORDS[word] for word in words & _KIND_WORDS.keys() if view.kind in (None, _KIND_WORDS[word])
    ]
    if not kinds or not words <= GENERIC_WORDS.union(_KIND_WORDS):
        return []
    status = None if view.history else "active"
    return store.ledger.records.newest(
        view.scopes, view.day, kinds=kinds, status=status, tag=view.tag, limit=limit
    )


def _unaccepted(store: Store, query: str, view: View) -> list[Notice]:
    """Suggestions that nobody accepted are no records, but the past includes them."""
    asked = set(search_terms(query))
    changes = store.ledger.cards.unaccepted(view.scopes, _SUGGESTIONS_SEARCHED)
    shared = [(len(asked.intersection(search_terms(change.text))), change) for change in changes]
    return [
        Notice(
            change.id,
            change.state,
            tr(
                f"A suggestion that nobody accepted ({change.state}): `memvet show {change.id}`.",
                f"一条未被采纳的建议（{label(change.state)}）：`memvet show {change.id}`。",
            ),
        )
        for overlap, change in sorted(shared, key=lambda pair: -pair[0])
        if overlap and overlap * 4 >= len(asked)
    ]


def browse(
    store: Store,
    *,
    kind: str | None = None,
    status: str = "active",
    tag: str | None = None,
    everywhere: bool = False,
    limit: int | None = None,
) -> list[Record]:
    """The owner's list, newest first: this project's, the global and every role's records."""
    today = store.today()
    kinds = [values.one_of(KINDS)("kind", kind)] if kind else []
    wanted = None if values.one_of((*STATUSES, "all"))("status", status) == "all" else status
    scopes = {group.scope for group in store.ledger.records.counts(today)}
    seen = None if everywhere else sorted(filter(store.may_see, scopes))
    found = store.ledger.records.newest(seen, today, kinds=kinds, status=wanted, tag=tag, limit=limit)
    return [record.on(today) for record in found]
