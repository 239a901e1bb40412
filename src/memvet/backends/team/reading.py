"""The team's records beside the member's own. Freshness is checked here, against the member's worktree."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from memvet.backends.local import Backend
from memvet.backends.team import rules
from memvet.backends.team.client import LONG, QUICK, UNAVAILABLE, ask
from memvet.backends.team.connections import Team, as_reviewer, team_here, teams
from memvet.backends.team.places import from_each, holder, is_local, is_own, missing, records_from
from memvet.backends.team.wire import load, load_all
from memvet.core.serve import answer as answers
from memvet.core.serve import context as contexts
from memvet.core.serve import freshness, prompt
from memvet.core.serve.serve import serve
from memvet.core.serve.switch import switched_off
from memvet.core.serve.triggers import Occasion
from memvet.core.serve.weak import marked
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.language.terms import search_terms
from memvet.model import limits, values
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Explained
from memvet.model.results import Answer, Context, Event, Notice
from memvet.model.scope import View
from memvet.storage.ledger.indexing import Sketch
from memvet.storage.store import Store, TeamRecords

# Hits asked for beyond the limit, since some may prove stale here.
_SPARE = 10


class Reading(Backend):
    def team_url(self) -> str | None:
        team = team_here(self.store)
        return team.url if team else None

    def recall(self, query: str, *, limit: int, role: str | None, **filters: Any) -> Answer:
        # First, so that what is no valid question is refused before it is sent.
        own = super().recall(query, limit=limit, role=role, **filters)
        everywhere = filters.pop("everywhere", False)
        asked = teams(replace(self.store, named=False), everywhere=everywhere)
        if not asked or (not everywhere and switched_off(self.store)):
            return own
        filters["history"], limit = values.flag("history", filters["history"]), int(float(limit))
        wanted, theirs, notices = min(limit + _SPARE, limits.HITS), [], []
        for team in asked:
            try:
                found = load(Answer, ask(team, "recall", QUICK, query=query, limit=wanted, **filters))
            except MemvetError as error:
                found = Answer([], [missing(error)])
            theirs += found.hits
            notices += found.notices
        hits = _merged(query, [hit for hit in own.hits if is_own(hit)], theirs)
        scopes = (*self.store.visible(role), *(hit.scope for hit in hits if everywhere))
        day = answers.day_asked(self.store, filters["as_of"])
        view = View(scopes, day, filters["history"], everywhere=everywhere)
        served = serve(replace(self.store, from_team=TeamRecords(theirs)), hits, view, limit)
        notices = list(dict.fromkeys(notices + own.notices + served.notices))
        return marked(self.store, query, Answer(served.hits, notices))

    def with_team_records(self, task: str = "", budget: int | None = None) -> tuple[Store, list[Notice]]:
        if not (team := team_here(self.store)):
            return self.store, []
        try:
            found = ask(
                team, "opening", QUICK, task=task, paths=Occasion(self.store, task).paths, budget=budget
            )
        except MemvetError as error:
            return self.store, [missing(error)]
        return replace(
            self.store,
            from_team=TeamRecords(load_all(Record, found["records"]), found["current"], found["history"]),
        ), []

    def context(self, *, role: str | None, task: str | None, budget: int | None) -> Context:
        room = contexts.read_budget(self.store, budget)
        store, notices = self.with_team_records(values.text("task", task or ""), room)
        said = "".join(f"\n{notice.message}" for notice in notices)[: room // 2]
        made = contexts.context(store, role=role, task=task, budget=room - len(said))
        return replace(made, text=(made.text + said).lstrip(), notices=notices + made.notices)

    def for_prompt(self, words: str, found: list[Record], view: View, limit: int) -> Answer:
        """A prompt never leaves the machine: the team's keywords come here to be matched against it."""
        theirs: list[Record] = []
        notices: list[Notice] = []
        try:
            theirs = _clear_matches(team, words, limit) if (team := team_here(self.store)) else []
        except MemvetError as error:
            notices = [missing(error)]
        served = prompt.for_prompt(
            replace(self.store, from_team=TeamRecords(theirs)), words, theirs + found, view, limit
        )
        return replace(served, notices=notices + served.notices)

    def records_by_id(self, ids: Sequence[str]) -> tuple[list[Record], list[Notice]]:
        own = list(filter(is_own, super().records_by_id(ids)[0]))
        theirs = [id for id in ids if id not in {each.id for each in own}][: limits.LIST]
        if not theirs or not (team := team_here(self.store)):
            return own, []
        try:
            return own + records_from(team, "triggered", QUICK, ids=theirs), []
        except MemvetError as error:
            kept = rules.kept(self.store, team) if error.code == UNAVAILABLE else []
            return own + [each for each in kept if each.id in theirs], [missing(error)]

    def fetch_triggers(self) -> None:
        # The last ones stay while the server is away. What is served meanwhile says that it is.
        with suppress(MemvetError):
            if team := team_here(self.store):
                rules.fetch(self.store, team)

    def count_firings(self, records: Sequence[Record]) -> None:
        team = team_here(self.store)
        theirs = [each.id for each in records if not is_local(self.store, each.id)]
        super().count_firings([each for each in records if each.id not in theirs])
        if team and theirs:
            ask(team, "fired", QUICK, ids=theirs)

    def explain(self, id: str, *, as_agent: bool = False) -> Explained:
        if not (team := holder(self.store, id, everywhere=not as_agent)):
            return super().explain(id, as_agent=as_agent)
        record = load(Explained, ask(team, "explain", id=id))
        return replace(
            record, stale=record.status == "active" and freshness.Freshness(self.store).is_stale(record)
        )

    def records(
        self, *, everywhere: bool, limit: int | None, whole: bool = False, **filters: Any
    ) -> list[Record]:
        own = filter(is_own, super().records(everywhere=everywhere, limit=limit, **filters))
        asked = teams(replace(self.store, named=False), everywhere=everywhere)

        def listed(team: Team) -> list[Record]:
            return records_from(team, "list", LONG, limit=limit, **filters)

        theirs = chain.from_iterable(map(listed, asked)) if whole else from_each(asked, listed)
        return sorted([*own, *theirs], key=lambda each: each.created_at or "", reverse=True)[:limit]

    def stale(self) -> list[Record]:
        stale = super().stale()
        # This goes with a list or an inbox, which has already said if team memory is missing.
        with suppress(MemvetError):
            if team := team_here(self.store):
                stale += filter(
                    freshness.Freshness(self.store).is_stale, records_from(team, "quoting-files", LONG)
                )
        return stale

    def log(self, limit: int) -> list[Event]:
        asked = (as_reviewer(self.store, team) for team in teams(self.store))
        theirs = from_each(asked, lambda team: load_all(Event, ask(team, "log", limit=limit)["events"]))
        return sorted([*super().log(limit), *theirs], key=lambda each: each.at, reverse=True)[:limit]

    def team_news(self) -> list[str]:
        try:
            if not (team := team_here(self.store)) or not (total := ask(team, "waiting", QUICK)["cards"]):
                return []
        except MemvetError:
            return []  # whatever is served says that team memory is missing
        cards = "1 card waits" if total == 1 else f"{total} cards wait"
        return [
            tr(
                f"{cards} for the team's reviewers. They are decided with `memvet review` or at {team.url}, "
                "not in the chat.",
                f"有 {total} 张卡片等待团队的审阅者处理。请用 `memvet review` 或在 {team.url} 决定，不能在对话中决定。",
            )
        ]


def _merged(query: str, own: list[Record], theirs: list[Record]) -> list[Record]:
    """Scores of two indexes cannot be compared. Each keeps its order, and the head with more of the words goes first."""
    words = set(search_terms(query))

    def shared(record: Record) -> int:
        return len(
            words.intersection(search_terms(f"{record.text} {record.subject or ''} {record.key or ''}"))
        )

    merged, own, theirs = [], own[::-1], theirs[::-1]
    while own and theirs:
        merged.append((own if shared(own[-1]) > shared(theirs[-1]) else theirs).pop())
    return merged + own[::-1] + theirs[::-1]


def _clear_matches(team: Team, words: str, limit: int) -> list[Record]:
    listed = ask(team, "keywords", QUICK)["records"][::-1]
    sketches = [Sketch("", each["subject"], 0, 0, each["words"], each.get("keywords", "")) for each in listed]
    ids = [listed[at]["id"] for at in prompt.clear_among(words, sketches, limit)]
    return records_from(team, "get", QUICK, ids=ids) if ids else []
