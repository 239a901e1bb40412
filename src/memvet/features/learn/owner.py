"""`learn` without an agent: the likeliest messages become a card, in the owner's own words."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from memvet.core.admit import authority
from memvet.core.serve.switch import switched_off
from memvet.features.learn import filing, organise
from memvet.features.learn.filing import Checked, Row
from memvet.features.learn.known import Known
from memvet.features.learn.messages import Heard, gather
from memvet.features.learn.repeats import COMPARED, Group, ranked
from memvet.features.learn.statements import LIKELY, statement
from memvet.language.cues.hints import HINTED
from memvet.model.errors import MemvetError, refuse
from memvet.model.learned import Candidate, Learned
from memvet.model.results import Progress
from memvet.model.time import instant_of, read_day
from memvet.sources.transcripts import Reading
from memvet.storage.ledger.learning import RAISED
from memvet.storage.store import Store

PROPOSER = "memvet"
TEAM_BUDGET = 50_000  # characters of a team's records, which are not offered again
_OFFERED = 20
_FEW = 3  # a weak sign is worth a row only on a card as short as this


def learn(store: Store, *, dry_run: bool, every: bool, since: object, progress: Progress) -> Learned:
    if not dry_run:
        refuse([*filter(None, [switched_off(store)]), *authority.open_scope(store, store.scope)])
    reading = Reading()
    messages = gather(store, start_of(store, since), reading, progress)
    progress("check", 0, 0)
    groups, known = ranked(messages), Known(store)
    organising = organised(store, messages)
    taken = {heard.id for each in organising for heard in each.said}
    likely = (group for group in groups[:COMPARED] if group.score >= LIKELY)
    new = (
        each
        for each in likely
        if taken.isdisjoint(heard.id for heard in each.messages) and known.is_news(each)
    )
    rows: list[Checked] = []
    for group in new:
        if len(rows) >= (_OFFERED if group.likelihood >= HINTED else _FEW):
            break
        rows += _checked(store, [_in_own_words(group)])
    rows += organising
    card = None if dry_run else filing.file(store, PROPOSER, rows)
    if not dry_run:
        with store.ledger.transaction(durable=False):
            store.ledger.learning.note(store.scope, RAISED, store.now())
    return Learned(
        proposal_id=card,
        candidates=list(map(_listed, groups) if every else map(_offered, rows)),
        messages=len(messages),
        conversations=len({each.conversation for each in messages}),
        skipped=reading.skipped,
        unread=reading.unread,
    )


def start_of(store: Store, since: object) -> str:
    return instant_of(read_day("since", since, store.today())) if since is not None else ""


def organised(store: Store, messages: list[Heard]) -> list[Checked]:
    return list(islice(_checked(store, organise.rows(store, messages)), _OFFERED))


def _checked(store: Store, rows: Iterable[Row]) -> Iterator[Checked]:
    """Nobody asked for these rows one by one, so one that would be refused is left out."""
    for row in rows:
        with suppress(MemvetError):
            if "[secret]" not in row.given.get("text", "") and (
                checked := filing.check(store, PROPOSER, row)
            ):
                yield checked


def _in_own_words(group: Group) -> Row:
    quotes = {
        raw: statement(heard.words) for raw, heard in {each.raw: each for each in group.messages}.items()
    }
    return Row({"text": group.text, "kind": "rule"}, [(each, quotes[each.raw]) for each in group.messages])


def _listed(group: Group) -> Candidate:
    return Candidate(group.text, [each.said() for each in group.newest_first])


def _offered(row: Checked) -> Candidate:
    return Candidate(
        row.change.text, [each.said() for each in row.said], row.change.action, row.change.target
    )
