"""Finding a deferral, and moving it on: confirming and withdrawing."""

from collections.abc import Sequence

from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.record import new_id
from memvet.model.results import Event, Receipt
from memvet.storage.ledger.people import OPEN, Deferral
from memvet.storage.store import Store


def waiting(store: Store) -> list[Deferral]:
    return [each for each in store.ledger.people.deferrals() if each.status in OPEN]


def find(store: Store, given: str, *, as_agent: bool = False) -> Deferral:
    from memvet.core.serve.lookup import whole_id  # a conversation's start only lists them

    every = store.ledger.people.deferrals()
    seen = {each.id: each for each in every if not as_agent or store.may_see(each.scope)}
    return seen[whole_id(given, lambda prefix: [id for id in seen if id.startswith(prefix)], "person list")]


def draftable(store: Store, given: str) -> Deferral:
    deferral = find(store, given, as_agent=True)
    if deferral.status == "awaiting_confirmation":
        message = tr(
            f"It rests on an attachment or a transcription. First the owner must run `memvet confirm {deferral.id}`.",
            f"它依据的是附件或转写内容。需要所有者先运行 `memvet confirm {deferral.id}` 核对。",
        )
        raise MemvetError("awaiting_confirmation", message)
    if deferral.status not in OPEN:
        raise _closed(deferral)
    return deferral


def _closed(deferral: Deferral) -> MemvetError:
    message = tr(
        f"The deferral {deferral.id} is {deferral.status} already, so nothing is left to do.",
        f"暂缓记录 {deferral.id} 已经结束，无需再处理。",
    )
    return MemvetError("already_decided", message)


def are_deferrals(store: Store, ids: Sequence[str]) -> bool:
    """Whether the ids are those of deferrals, and not of records or cards."""
    every = [each.id for each in store.ledger.people.deferrals()]
    prefixes = [given.strip().lower() for given in ids]
    return bool(prefixes) and all(
        any(id.startswith(prefix) for id in every)
        and not (store.ledger.records.starting(prefix) or store.ledger.cards.starting(prefix))
        for prefix in prefixes
    )


def confirm(store: Store, ids: Sequence[str]) -> Receipt:
    """The owner vouches that an attachment or a transcription is accurate, so it joins the queue."""
    receipt = Receipt(new_id(), "confirm", [], [], store.now())
    with store.ledger.transaction():
        chosen = [find(store, given) for given in ids]
        for deferral in chosen:
            if deferral.status not in OPEN:
                raise _closed(deferral)
            if deferral.status == "awaiting_confirmation":
                store.ledger.people.put_deferral(
                    replace(deferral, status="deferred", confirmed_at=receipt.at)
                )
        details = {"deferrals": [each.id for each in chosen]}
        store.ledger.audit.log(
            Event(receipt.at, store.owner, "confirm", store.scope, receipt.id, details=details)
        )
    return receipt


def withdraw(store: Store, given: str, agent: str | None = None) -> Deferral:
    people = store.ledger.people
    with store.ledger.transaction():
        deferral = find(store, given, as_agent=bool(agent))
        if deferral.status == "drafted":
            message = tr(
                "This deferral has become a card, and withdrawing it would only look like forgetting. "
                "The owner can reject the card, or run `memvet forget`.",
                "这条暂缓记录已经成为卡片，单独撤回它只会造成已被遗忘的假象。"
                "所有者可以拒绝那张卡片，或运行 `memvet forget`。",
            )
            raise MemvetError("already_a_card", message)
        if deferral.status in OPEN:
            deferral = people.put_deferral(replace(deferral, status="withdrawn"))
            people.release(deferral.message_ids)
            store.log(agent or store.owner, "withdraw", deferral=deferral.id)
    return deferral
