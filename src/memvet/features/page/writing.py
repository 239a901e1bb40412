"""What the owner does to a record directly."""

from collections.abc import Mapping, Sequence
from typing import Any

from memvet.core.admit.person_names import called
from memvet.core.cards.choices import require_confirmations
from memvet.core.decide import decide, owner
from memvet.core.serve.people import known
from memvet.features.page.history import Done, told
from memvet.features.page.sight import Sight, confined, within
from memvet.frozen import replace
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.errors import refuse
from memvet.model.kinds import KINDS, PRIVATE
from memvet.model.record import Record

# The form has no place for these, and a new version must not lose them.
_CARRIED = ("validity", "revision_or_revocation", "review_by")


def kinds_offered(sight: Sight) -> list[str]:
    """A team's server keeps nothing private."""
    return [kind for kind in KINDS if not (sight.store.shared and kind in PRIVATE)]


def scopes_offered(sight: Sight, target: Record | None) -> list[str]:
    """On a team's server a record stays in its project."""
    scopes = [target.scope] if target and sight.store.shared else sight.scopes
    return [scope for scope in scopes if scope not in sight.closed]


def subject_for(sight: Sight, person_id: str) -> str | None:
    """A person's name or, among namesakes, their id."""
    people = known(sight.store) if person_id and sight.local else []
    person = next((each for each in people if each.id == person_id), None)
    if person is None:
        return None
    return person.name if called(people, person.name) == [person] else person.id


def save(sight: Sight, fields: Mapping[str, Any], replaces: str) -> Done:
    target, scope = sight.record(replaces) if replaces else None, sight.checked_scope(fields["scope"])
    carried = {name: getattr(target, name) for name in _CARRIED if target}
    outcome = owner.remember(within(sight.store, scope), {**carried, **fields}, target.id if target else None)
    refuse(outcome.problems)
    if not outcome.receipt:
        return Done(tr("This is on record already", "已有相同的记录"), record=outcome.record_id)
    done = told(sight, [outcome.receipt])
    rivals = (each for each in outcome.related if each.relation == "conflict" and sight.seen(each.id))
    return replace(
        done, notes=[*done.notes, *(_both(each.text) for each in rivals)], record=outcome.record_id
    )


def _both(rival: str) -> str:
    text = one_line(rival, 120)
    return tr(
        f"It conflicts with “{text}”. Both are served until you retire one.",
        f"它与“{text}”冲突。在你归档其中一条之前，两条都会被提供。",
    )


def change(sight: Sight, id: str, verb: str, reason: str, confirmed: Sequence[str]) -> Done:
    record = sight.record(id)
    store = confined(sight.store, record.scope)
    match values.one_of(("retire", "revoke", "restore", "confirm"))("do", verb):
        case "retire":
            receipt = owner.end(store, id, "archived", reason)
        case "revoke":
            receipt = owner.end(store, id, "revoked", reason)
        case "restore":
            receipt = owner.restore(store, id)
        case _:
            require_confirmations(record, confirmed)
            receipt = decide.confirm(store, [id])
    # Restoring may make a new version.
    made = receipt.records[0] if verb == "restore" and receipt.records[0] != id else None
    return replace(told(sight, [receipt]), record=made)
