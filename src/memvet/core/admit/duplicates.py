"""Nothing is kept twice, and the owner is not asked twice."""

from memvet.core.admit import consent
from memvet.core.admit.evidence import OWNER
from memvet.core.admit.submission import Submission
from memvet.core.cards import type_of
from memvet.core.serve.freshness import Freshness
from memvet.frozen import replace
from memvet.language.fold import fold
from memvet.model.cards import WRITING, Change
from memvet.model.kinds import lesson
from memvet.model.record import Record
from memvet.model.time import day_of
from memvet.storage.store import Store

# What a replacement may change while keeping the text. A new score or reason alone is no news.
_AMENDABLE = (
    *("kind", "key", "tags", "owner", "body", "sections", "valid_from", "valid_until", "review_by"),
    *("read_trigger", "validity", "revision_or_revocation", "commands", "enforce"),
)


def _from_now(store: Store, draft: Record) -> Record:
    """The draft's span, were it accepted now."""
    return Record(text="", valid_from=day_of(draft.starts or store.now()), valid_until=draft.valid_until)


def duplicate_of(
    store: Store, draft: Record, target: Record | None = None, *, amending: bool = False
) -> Record | None:
    """The current record or candidate that says the same. A target that the draft amends is none.

    A draft cannot show that a field was taken away on purpose, so the caller says so by `amending`.
    """
    today = store.today()
    for other in store.ledger.records.with_digest(draft.digest):
        if other.id == draft.id or (
            target and other.id == target.id and (amending or _amends(draft, target))
        ):
            continue
        current = other.status_on(today) == "active" and other.overlaps(_from_now(store, draft))
        repeated = other.status == "active" and draft.valid_until and other.valid_until == draft.valid_until
        if current or repeated or other.status == "candidate":
            return other
    return None


def _echo_of(store: Store, draft: Record) -> Record | None:
    """A recalled record that is fed back as its own evidence is nothing new, in whatever scope."""
    cited = filter(None, (store.ledger.records.get(each.record_id or "") for each in draft.source))
    today = store.today()
    return next((each for each in cited if each.holds(today) and fold(each.text) == fold(draft.text)), None)


def on_record(
    store: Store, submission: Submission, draft: Record, target: Record | None, *, requested: bool
) -> tuple[Record | None, bool]:
    """The record that says the same, and whether saying it again changes anything."""
    amending = bool(target) and any(getattr(target, name) for name in submission.emptied)
    same = duplicate_of(store, draft, target, amending=amending)
    if not submission.agent:
        if not same:
            return None, True
        vouches = OWNER in draft.source and Freshness(store).is_stale(same)
        return same, vouches or is_redated(same, draft) or not changes_nothing(same, target)
    same = same or (None if target else _echo_of(store, draft))
    if not same or changes_nothing(same, target):
        return same, False
    return same, same.status != "candidate" or requested or consent.is_said_to_be_asked(store, submission)


def changes_nothing(same: Record, target: Record | None) -> bool:
    """Whether a draft whose text is on record as `same` leaves nothing to do."""
    if lesson.is_unconfirmed(same):
        return True  # only `confirm` asks for its four confirmations
    return same.status != "candidate" and (not target or target.id == same.id or target.status != "active")


def is_redated(same: Record, draft: Record) -> bool:
    """Whether confirming a candidate would lose the days that the owner has just given."""
    if same.status != "candidate":
        return False
    return any(
        getattr(draft, name) not in (None, getattr(same, name)) for name in ("valid_from", "valid_until")
    )


def renewing(store: Store, change: Change, target: Record | None) -> tuple[Change, Record | None]:
    """Saying again what is on record but not served replaces it: with a new source, or from an earlier day."""
    draft = change.draft
    same = None if target else duplicate_of(store, draft)
    if same is None or same.status != "active":
        return change, target
    first = day_of(draft.starts or store.now())
    if day_of(same.starts) > max(first, store.today().iso):
        draft = replace(draft, valid_from=first)
    elif not (_triggers_differ(draft, same) or (_amends(draft, same) and Freshness(store).is_stale(same))):
        return change, None
    return replace(change, action="replace", draft=draft, target=same.id), same


def _triggers_differ(draft: Record, same: Record) -> bool:
    return any(
        getattr(draft, name) not in (None, [], getattr(same, name)) for name in ("commands", "enforce")
    )


def _amends(draft: Record, target: Record) -> bool:
    changed = any(
        getattr(draft, name) and getattr(draft, name) != getattr(target, name) for name in _AMENDABLE
    )
    quoted = {(each.path, each.quote) for each in target.source}
    return changed or any((e.path, e.quote) not in quoted for e in draft.source if e.type == "file")


def key_holders(store: Store, draft: Record) -> list[Record]:
    """The other records that fill the draft's slot at some time when it would hold."""
    others = store.ledger.records.in_slot(draft.slot_in(draft.scope))
    return [other for other in others if other.id != draft.id and other.overlaps(_from_now(store, draft))]


def earlier_change(store: Store, change: Change, *, asked: bool) -> Change | None:
    """The same change if it waits, or was rejected and the owner has not asked for it since."""
    for earlier in store.ledger.cards.with_digest(change.digest):
        # The owner reworded it on accepting, so the record itself is no duplicate.
        made = store.ledger.records.get(earlier.record_id or "") if earlier.state == "accepted" else None
        reworded = (
            made and made.digest != change.digest and made.status == "active" and change.action in WRITING
        )
        if earlier.state == "pending" or (not asked and (earlier.state == "rejected" or reworded)):
            return earlier
    return None


def on_a_card(
    store: Store, submission: Submission, change: Change, *, requested: bool
) -> tuple[Change | None, Change | None]:
    """The earlier change that this one repeats, and the one that it outdates.

    An agent that is told of a conflict proposes the same text again as a replacement, which is new.
    """
    earlier = earlier_change(store, change, asked=requested or store.witness.heard_a_request)
    if earlier and submission.asked and earlier.state != "pending":
        # The agent's word alone would let it nag, so the owner must have spoken again.
        said = {each.message_id for each in change.source if each.verified} - {None}
        if said - {each.message_id for each in earlier.source}:
            earlier = earlier_change(store, change, asked=True)
    if earlier and change.target and not earlier.target and is_agents_and_waits(store, earlier):
        return None, earlier
    return earlier, None


def is_agents_and_waits(store: Store, change: Change) -> bool:
    """On an ordinary card: not a row of an import, an edit or a tidy."""
    card = store.ledger.cards.get(change.proposal_id) if change.state == "pending" else None
    return card is not None and type_of(card).is_suggestion
