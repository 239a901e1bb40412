"""The team's records beside the member's own. Freshness is checked here, against the member's worktree."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from memvet.backends.team.client import LONG, QUICK, ask
from memvet.backends.team.connections import Team, as_reviewer, team_here, teams
from memvet.backends.team.places import from_each, holder, is_own, missing, records_from
from memvet.backends.team.wire import load, load_all
from memvet.core.serve import answer as answers
from memvet.core.serve import context as contexts
from memvet.core.serve import freshness, lookup, prompt
from memvet.core.serve.serve import serve
from memvet.core.serve.triggers import Occasion
from memvet.language.messages import tr
from memvet.language.terms import tokens
from memvet.model import limits, values
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Explained
from memvet.model.results import Answer, Context, Event, Notice
from memvet.model.scope import View
from memvet.storage.ledger.indexing import Sketch
from memvet.storage.store import Lent, Store

# Hits asked for beyond the limit, since some may prove stale here.
_SPARE = 10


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
) -> Answer:
    asked: dict[str, Any] = {"as_of": as_of, "history": history, "kind": kind, "tag": tag}
    # First, so that what is no valid question is refused before it is sent.
    own = answers.recall(store, query, limit=limit, role=role, **asked)
    if not (team := team_here(store)):
        return own
    asked["history"], limit = values.flag("history", history), int(float(limit))
    view = View(store.visible(role), answers.day_asked(store, as_of), asked["history"])
    try:
        wanted = min(limit + _SPARE, limits.HITS)
        found = load(Answer, ask(team, "recall", QUICK, query=query, limit=wanted, **asked))
    except MemvetError as error:
        found = Answer([], [missing(error)])
    hits = _merged(query, [hit for hit in own.hits if is_own(hit)], found.hits)
    served = serve(replace(store, lent=Lent(found.hits)), hits, view, limit)
    return Answer(served.hits, list(dict.fromkeys(found.notices + own.notices + served.notices)))


def _merged(query: str, own: list[Record], theirs: list[Record]) -> list[Record]:
    """Scores of two indexes cannot be compared. Each keeps its order, and the head with more of the words goes first."""
    words = set(tokens(query))

    def shared(record: Record) -> int:
        return len(words.intersection(tokens(f"{record.text} {record.subject or ''} {record.key or ''}")))

    merged, own, theirs = [], own[::-1], theirs[::-1]
    while own and theirs:
        merged.append((own if shared(own[-1]) > shared(theirs[-1]) else theirs).pop())
    return merged + own[::-1] + theirs[::-1]


def borrowed(store: Store, task: str = "", budget: int | None = None) -> tuple[Store, list[Notice]]:
    if not (team := team_here(store)):
        return store, []
    try:
        found = ask(team, "opening", QUICK, task=task, paths=Occasion(store, task).paths, budget=budget)
    except MemvetError as error:
        return store, [missing(error)]
    return replace(
        store, lent=Lent(load_all(Record, found["records"]), found["current"], found["history"])
    ), []


def context(
    store: Store, *, role: str | None = None, task: str | None = None, budget: int | None = None
) -> Context:
    room = contexts.read_budget(store, budget)
    store, notices = borrowed(store, values.text("task", task or ""), room)
    said = "".join(f"\n{notice.message}" for notice in notices)[: room // 2]
    made = contexts.context(store, role=role, task=task, budget=room - len(said))
    return replace(made, text=(made.text + said).lstrip(), notices=notices + made.notices)


def for_prompt(store: Store, words: str, found: list[Record], view: View, limit: int) -> Answer:
    """A prompt never leaves the machine: the team's keywords come here to be matched against it."""
    theirs: list[Record] = []
    notices: list[Notice] = []
    try:
        theirs = _clear_matches(team, words, limit) if (team := team_here(store)) else []
    except MemvetError as error:
        notices = [missing(error)]
    served = prompt.for_prompt(replace(store, lent=Lent(theirs)), words, theirs + found, view, limit)
    return replace(served, notices=notices + served.notices)


def _clear_matches(team: Team, words: str, limit: int) -> list[Record]:
    listed = ask(team, "keywords", QUICK)["records"][::-1]
    sketches = [Sketch("", each["subject"], 0, 0, each["words"]) for each in listed]
    ids = [listed[at]["id"] for at in prompt.clear_among(words, sketches, limit)]
    return records_from(team, "get", QUICK, ids=ids) if ids else []


def explain(store: Store, given: str, *, as_agent: bool = False) -> Explained:
    if not (team := holder(store, given, everywhere=not as_agent)):
        return lookup.explain(store, given, as_agent=as_agent)
    record = load(Explained, ask(team, "explain", id=given))
    return replace(record, stale=record.status == "active" and freshness.Freshness(store).is_stale(record))


def browse(
    store: Store,
    *,
    kind: str | None = None,
    status: str = "active",
    tag: str | None = None,
    everywhere: bool = False,
    limit: int | None = None,
) -> list[Record]:
    narrowing: dict[str, Any] = {"kind": kind, "status": status, "tag": tag, "limit": limit}
    own = filter(is_own, answers.browse(store, everywhere=everywhere, **narrowing))
    asked = teams(replace(store, named=False), everywhere=everywhere)
    theirs = from_each(asked, lambda team: records_from(team, "list", LONG, **narrowing))
    return sorted([*own, *theirs], key=lambda each: each.created_at or "", reverse=True)[:limit]


def stale_records(store: Store, scopes: list[str] | None = None) -> list[Record]:
    stale = freshness.stale_records(store, scopes)
    # This goes with a list or an inbox, which has already said if team memory is missing.
    with suppress(MemvetError):
        if team := team_here(store):
            stale += filter(freshness.Freshness(store).is_stale, records_from(team, "quoting-files", LONG))
    return stale


def log(store: Store, limit: int) -> list[Event]:
    asked = (as_reviewer(store, team) for team in teams(store))
    theirs = from_each(asked, lambda team: load_all(Event, ask(team, "log", limit=limit)["events"]))
    return sorted([*lookup.log(store, limit), *theirs], key=lambda each: each.at, reverse=True)[:limit]


def news(store: Store) -> list[str]:
    try:
        if not (team := team_here(store)) or not (total := ask(team, "waiting", QUICK)["cards"]):
            return []
    except MemvetError as error:
        return [missing(error).message]
    cards = "1 card waits" if total == 1 else f"{total} cards wait"
    return [
        tr(
            f"{cards} for the team's reviewers. They are decided with `memvet review` or at {team.url}, not in the chat.",
            f"有 {total} 张卡片等待团队的审阅者处理。请用 `memvet review` 或在 {team.url} 决定，不能在对话中决定。",
        )
    ]
