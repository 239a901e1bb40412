"""An agent is shown the records that have no keywords, a page at a time, and puts its own on one card."""

from collections.abc import Mapping

from memvet.core.admit import authority, timing
from memvet.core.admit.person_names import names_someone
from memvet.core.decide import inbox
from memvet.core.decide.write import Write, writing
from memvet.core.serve.lookup import find_record, unknown_id
from memvet.core.serve.serve import serve
from memvet.frozen import replace
from memvet.language.fold import one_line
from memvet.model import values
from memvet.model.cards import Change, Proposal
from memvet.model.drafts import DESCRIPTIVE
from memvet.model.errors import MemvetError, Problem, refuse
from memvet.model.keywords import KeywordsAdded
from memvet.model.kinds import PEOPLE
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.storage.store import Store

_PAGE = 40
_MOST = 500
_SHOWN = 300


def add_keywords(store: Store, agent: str, given: object) -> KeywordsAdded:
    """`given` has keywords by record id. A record's problem does not hold up the others."""
    if not isinstance(given, Mapping) or len(given) > _MOST:
        raise values.bad_value(
            "add",
            f"lists of words by id, for up to {_MOST} records",
            f"按 id 给出的词语列表，最多 {_MOST} 条",
        )
    refuse(authority.authority(store, agent, store.scope))
    changes, problems = [], []
    for id, words in given.items():
        try:
            changes += _change(store, id, words)
        except MemvetError as error:
            problems += [
                Problem(each.code, f"{one_line(str(id), 12)}: {each.message}") for each in error.problems
            ]
    if changes:
        with writing(store, "propose", agent) as write:
            _file(write, changes)
    card, lacking = _card(store, agent), _lacking(store)
    page = {record.id: one_line(record.text, _SHOWN) for record in lacking[:_PAGE]}
    return KeywordsAdded(card.id if card else None, page, len(lacking), problems)


def _change(store: Store, id: object, given: object) -> list[Change]:
    record = find_record(store, str(id), as_agent=True)
    if record.kind in PEOPLE:
        raise unknown_id(record.id, "list")
    refuse(timing.changeable(record, "keywords"))
    words = DESCRIPTIVE["keywords"]("keywords", given)
    refuse(authority.secrets(*words))
    # Many are accepted unread, and the record may be in a repository or on a remote already.
    words = [word for word in words if not names_someone(store, Record(text=word))]
    if set(words) <= set(record.keywords):
        return []
    draft = replace(record, keywords=words)
    flags = authority.flags(Record(text="", keywords=words))
    return [Change(action="keywords", draft=draft, target=record.id, flags=flags)]


def _file(write: Write, changes: list[Change]) -> None:
    """Later words for a record take the place of those that wait."""
    card = _card(write.store, write.actor) or inbox.new_card(write, "keywords")
    latest = {change.target: change for change in changes}
    for waiting in write.ledger.cards.changes(card.id):
        if later := latest.pop(waiting.target, None):
            write.ledger.cards.put_change(replace(waiting, draft=later.draft, flags=later.flags), waiting)
    if latest:
        inbox.file_changes(write, card, list(latest.values()))


def _card(store: Store, agent: str) -> Proposal | None:
    cards = inbox.of_type(store, "keywords")
    return next((card for card in cards if (card.agent, card.scope) == (agent, store.scope)), None)


def _lacking(store: Store) -> list[Record]:
    """Only what would be served, less what has keywords waiting, or had them rejected."""
    view, cards = View(store.visible(), store.today()), store.ledger.cards
    bare = [
        record
        for record in store.ledger.records.newest(view.scopes, view.day, status="active")
        if not record.keywords and record.kind not in PEOPLE
    ]
    offered = {
        each.target for scope in view.scopes for each in cards.in_scope(scope) if each.action == "keywords"
    }
    served = serve(store, (each for each in bare if each.id not in offered), view, len(bare)).hits
    return [each for each in served if not each.keywords and each.id not in offered]
