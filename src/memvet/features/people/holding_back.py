"""What an agent can do about a person without filing a card: defer, or abstain. Neither stores any content."""

from collections.abc import Mapping
from typing import Any

from memvet.core.admit import authority
from memvet.core.admit.person_names import one_person
from memvet.core.decide.write import refused
from memvet.core.serve.people import known
from memvet.features.people import deferrals
from memvet.features.people.items import read_all, read_phrase
from memvet.language.messages import tr
from memvet.model import limits, values
from memvet.model.errors import MemvetError, Problem, refuse, shown
from memvet.model.people import REASONS, SOURCES, Exit
from memvet.model.record import digest_of, new_id
from memvet.storage.ledger.people import Deferral
from memvet.storage.store import Store


def abstain(store: Store, agent: str, given: Mapping[str, Any]) -> Exit:
    """Only the code's count goes up: not even the agent or the time is kept."""
    try:
        read_all(given, {"reason_code": values.one_of(REASONS)})
        code = values.one_of(REASONS)("reason_code", given.get("reason_code"))
    except MemvetError as error:
        return _refusal(store, agent, error)
    with store.ledger.transaction(durable=False):
        store.ledger.people.abstain(code)
    return Exit("abstained")


def defer(store: Store, agent: str, given: Mapping[str, Any]) -> Exit:
    try:
        request = read_all(given, _READERS)
        with store.ledger.transaction():
            if "withdraw" in request:
                deferral = deferrals.withdraw(store, request["withdraw"], agent)
            else:
                deferral = _defer(store, agent, request)
    except MemvetError as error:
        return _refusal(store, agent, error)
    return Exit(deferral.status, deferral.id)


def _refusal(store: Store, agent: str, error: MemvetError) -> Exit:
    problems = refused(error).problems
    with store.ledger.transaction(durable=False):
        store.log(agent, "refuse", codes=[problem.code for problem in problems])
    return Exit("refused", problems=problems)


def _read_source(name: str, value: object) -> list[dict[str, str]]:
    example = '[{"type": "message", "message_id": "…"}]'
    malformed = values.bad_value(name, f"a list such as {example}", f"形如 {example} 的列表")
    if not isinstance(value, list | tuple) or not all(isinstance(each, Mapping) for each in value):
        raise malformed
    limits.within_items(name, len(value), limits.EVIDENCE)
    source = [read_all(each, {"type": values.one_of(SOURCES), "message_id": values.label}) for each in value]
    if not source or any(len(each) < 2 for each in source):
        raise malformed
    return source


_READERS: dict[str, values.Reader] = {
    "subject": read_phrase,
    "source": _read_source,
    "request_id": values.label,
    "withdraw": values.label,
}


def _defer(store: Store, agent: str, request: Mapping[str, Any]) -> Deferral:
    people = store.ledger.people
    if absent := ", ".join(name for name in ("subject", "source", "request_id") if name not in request):
        raise MemvetError("missing_field", tr(f"A deferral needs {absent}.", f"暂缓需要提供 {absent}。"))
    digest = digest_of(store.scope, agent, request["request_id"])
    if first := next((each for each in people.deferrals() if each.request == digest), None):
        return first
    ids = list(dict.fromkeys(each["message_id"] for each in request["source"]))
    typed = all(each["type"] == "message" for each in request["source"])
    deferral = Deferral(
        id=new_id(),
        status="deferred" if typed else "awaiting_confirmation",
        person_id=_known_person(store, request["subject"]),
        scope=store.scope,
        agent=agent,
        created_at=store.now(),
        request=digest,
        message_ids=ids,
    )
    open_ones = deferrals.waiting(store)
    refuse(_uncaptured(store, ids) + authority.authority(store, agent, store.scope))
    alike = (
        each for each in open_ones if (each.person_id, each.status) == (deferral.person_id, deferral.status)
    )
    if same := next((each for each in alike if set(each.message_ids) == set(ids)), None):
        return same
    own = [each for each in open_ones if (each.agent, each.scope) == (agent, store.scope)]
    limits.within_items(tr("The queue of deferrals", "暂缓队列"), len(own) + 1, limits.OPEN_CARDS)
    store.ledger.messages.cite(ids)
    store.log(agent, "defer", deferral=deferral.id)
    return people.put_deferral(deferral)


def _known_person(store: Store, subject: str) -> str:
    try:
        return one_person(known(store), subject).id
    except MemvetError as error:
        if error.code != "unknown_person":
            raise
    message = tr(
        f"Only a known person can be deferred, and {shown(subject)} is not one. Propose a card, or abstain.",
        f"只有已记录的人物才能暂缓，{shown(subject)}还没有记录。请提议一张卡片，或放弃记录。",
    )
    raise MemvetError("unknown_person", message)


def _uncaptured(store: Store, ids: list[str]) -> list[Problem]:
    found = {id: store.ledger.messages.get(id) for id in ids}
    return [
        Problem(
            "unknown_message",
            tr(
                f"No message of the owner's has the id {shown(id)} here. Use the id that came with their prompt.",
                f"这里没有 id 为{shown(id)}的所有者消息。请使用随其消息给出的 id。",
            ),
        )
        for id, message in found.items()
        if not message or message.scope not in store.visible()
    ]
