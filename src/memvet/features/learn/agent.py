"""`learn` with an agent: it reads the messages a page at a time, and words the rules. memvet checks each quote."""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from memvet.core.admit import authority
from memvet.core.serve.switch import switched_off
from memvet.features.learn import filing, organise
from memvet.features.learn.asking import require_asked
from memvet.features.learn.filing import Checked, Row
from memvet.features.learn.known import Known
from memvet.features.learn.messages import Heard, gather_for_a_page
from memvet.features.learn.owner import organised, start_of
from memvet.features.learn.repeats import COMPARED, Group, ranked
from memvet.features.learn.restating import terms_of
from memvet.features.learn.statements import statement
from memvet.language.fold import one_line, squeeze
from memvet.language.messages import tr
from memvet.language.quotes import find_quote, means_something
from memvet.model import limits, values
from memvet.model.errors import MemvetError, Problem, all_of, refuse, shown
from memvet.model.learned import Handed, LearningPage
from memvet.model.record import Turn
from memvet.model.time import day_of
from memvet.storage.ledger.learning import HANDED, RAISED
from memvet.storage.store import Store

_PAGE, _RULES, _RECORDS = 40, 50, 60
_ROOM = 7_000  # characters of messages on a page: hosts cut a longer result short
_SHOWN = 600
_PASSED_ON = ("text", "action", "target", "scope", "keywords", "commands", "paths", "enforce")
_FIELDS: dict[str, values.Reader] = {
    **dict.fromkeys(_PASSED_ON, lambda name, value: value),
    "kind": values.one_of(("rule", "preference", "note", "goal")),
    "quotes": lambda name, value: _quotes(value),
}


def learn(store: Store, agent: str, rules: object, since: object, turn: Turn) -> LearningPage:
    """A call with `rules` is done with the last page. One without gives that page again."""
    refuse([*filter(None, [switched_off(store)]), *authority.authority(store, agent, store.scope)])
    require_asked(store, turn)
    if rules is not None and not (isinstance(rules, list | tuple) and len(rules) <= _RULES):
        raise values.bad_value("rules", f"a list of up to {_RULES} rules", f"最多 {_RULES} 条规则的列表")
    messages = gather_for_a_page(store, start_of(store, since), is_first=rules is None)
    groups = ranked(messages)[:COMPARED]
    problems: list[Problem] = []
    if rules is not None:
        rows, problems = _Rules(store, agent, groups).checked(rules)
        # The agent's reading of a record comes before memvet's.
        targets = {each.change.target for each in rows}
        rows += [each for each in organised(store, messages) if not _is_taken(store, each, targets)]
        filing.file(store, agent, rows)
        with store.ledger.transaction(durable=False):
            store.ledger.learning.pass_over_handed(store.scope)
    page, left = _next_page(store, groups)
    card = filing.open_card(store, agent)
    records = organise.on_record(store)[:_RECORDS] if rules is None else []
    return LearningPage(
        proposal_id=card.id if card else None,
        filed=card.pending if card else 0,
        problems=problems,
        messages=page,
        left=left,
        records={each.id: f"{day_of(each.starts)} {one_line(each.text, 120)}" for each in records},
    )


def _is_taken(store: Store, row: Checked, targets: set[str | None]) -> bool:
    waiting = (
        each for each in store.ledger.cards.targeting(row.change.target or "") if each.state == "pending"
    )
    return row.change.target in targets or any(waiting)


def _next_page(store: Store, groups: list[Group]) -> tuple[list[Handed], int]:
    known, room = Known(store), _ROOM
    unread = [group for group in groups if not known.was_offered(group)]
    page: list[Handed] = []
    ids: list[str] = []
    looked = 0
    for group in unread:
        if len(page) == _PAGE or room < 0:
            break
        looked += 1
        first = group.messages[0]
        text = first.words if len(first.words) <= _SHOWN else group.text[:_SHOWN]
        if means_something(text) and known.is_news(group) and not known.is_about_a_person(text):
            answered = one_line(first.answer)
            page.append(Handed(text, len(group.messages), day_of(group.newest_first[0].at), answered or None))
            ids += (each.id for each in group.messages)
            room -= len(text) + len(answered)
    with store.ledger.transaction(durable=False):
        store.ledger.learning.mark(store.scope, ids, HANDED, store.now())
        store.ledger.learning.note(store.scope, RAISED, store.now())
    return page, len(unread) - looked


def _quotes(given: object) -> list[str]:
    if not isinstance(given, list | tuple):
        raise values.bad_value("quotes", "a list of the owner's exact words", "所有者原话的列表")
    limits.within_items("quotes", len(given), limits.LIST)
    return [values.text("quotes", each) for each in given]


class _Rules:
    def __init__(self, store: Store, agent: str, groups: list[Group]) -> None:
        self._store, self._agent, self._groups = store, agent, groups
        self._known = Known(store)

    def checked(self, rules: Any) -> tuple[list[Checked], list[Problem]]:
        """One rule's problem does not hold up the others."""
        rows, problems = [], []
        for number, rule in enumerate(rules, 1):
            try:
                rows.append(self._check(rule))
            except MemvetError as error:
                lead = tr(f"Rule {number}: ", f"第 {number} 条：")
                problems += [Problem(each.code, lead + each.message) for each in error.problems]
        return rows, problems

    def _check(self, rule: object) -> Checked:
        if not isinstance(rule, Mapping):
            raise values.bad_value("rules", "objects with text and quotes", "含有 text 和 quotes 的对象")
        given, unread = values.read_fields(rule, _FIELDS)
        refuse(all_of(unread))
        quotes = given.pop("quotes", [])
        refuse(authority.secrets(*quotes))
        said = {id(heard): (heard, words) for quote in quotes for heard, words in self._said(quote)}
        if not said:
            raise MemvetError(
                "missing_evidence",
                tr("Give the owner's words in quotes.", "请在 quotes 中给出所有者的原话。"),
            )
        if "target" not in given:
            given.setdefault("kind", "rule")
        row = filing.check(self._store, self._agent, Row(given, list(said.values())))
        if row and self._known.is_about_a_person(row.change.text):
            raise filing.about_a_person()
        if not row or (not row.change.target and self._known.is_settled(row.change.text)):
            message = tr(
                "Left out: it is on record or in an instruction file, or was proposed before.",
                "已略去：已有记录、已写在指令文件中，或此前已提议过。",
            )
            raise MemvetError("duplicate", message)
        return row

    @cached_property
    def _squeezed(self) -> list[tuple[str, Group, list[Heard]]]:
        found = []
        for group in self._groups:
            alike: dict[str, list[Heard]] = {}
            for heard in group.messages:
                alike.setdefault(heard.raw, []).append(heard)
            found += [(squeeze(same[0].words), group, same) for same in alike.values()]
        return found

    def _said(self, quote: str) -> list[tuple[Heard, str]]:
        """The messages that hold the quote, after their repeats in other words."""
        if not means_something(quote):
            message = tr("The quote is too short. Quote the whole clause.", "引文太短。请引用完整的一句话。")
            raise MemvetError("quote_too_short", message)
        sought = squeeze(quote)
        holding = [
            (group, same)
            for words, group, same in self._squeezed
            if sought in words and find_quote(quote, words) is not None
        ]
        if not holding:
            message = tr(
                f"{shown(quote)} is in none of the owner's messages. Copy their words exactly.",
                f"所有者的消息中找不到{shown(quote)}。请逐字引用原话。",
            )
            raise MemvetError("quote_not_found", message)
        group, terms = holding[0][0], terms_of(quote)
        # A message may hold two rules, and its group is about one of them.
        repeats = group.messages if 2 * len(terms & terms_of(group.text)) > len(terms) else []
        return [
            *((heard, statement(heard.words)) for heard in islice(repeats, 1_000)),
            *((heard, quote) for _, same in holding for heard in same),
        ]
