"""Filing the exact mends as one card. Asking again finds the same card, or takes its place."""

from collections.abc import Sequence
from pathlib import Path

from memvet.core.admit import timing
from memvet.core.decide import inbox
from memvet.core.decide.write import writing
from memvet.features.tidy.drift_card import LineMend
from memvet.features.tidy.instructions.report import Outdated
from memvet.frozen import replace
from memvet.model.cards import Change
from memvet.model.errors import refuse
from memvet.model.record import Record, digest_of
from memvet.storage.store import Store


def file_mends(
    store: Store, agent: str | None, files: Sequence[Path], outdated: Sequence[Outdated]
) -> dict[tuple[Path, int], Change]:
    """The rows that wait, by file and line. The owner is not asked again about a mend that they rejected."""
    cards, paths = store.ledger.cards, set(map(str, files))
    changes = [_change(store, each) for each in outdated if each.edits]
    with writing(store, "tidy", agent) as write:
        changes = [each for each in changes if not _was_rejected(store, each)]
        earlier = [
            each
            for card in inbox.of_type(store, "drift")
            for each in cards.changes(card.id)
            if LineMend.of(each).path in paths
        ]
        whole = earlier and cards.changes(earlier[0].proposal_id) == earlier
        if whole and list(map(_asks, earlier)) == list(map(_asks, changes)):
            changes = earlier
        else:
            # With no receipt: it changes no memory, and `undo` should not stop at it.
            for each in earlier:
                cards.put_change(replace(each, state="withdrawn", reason="tidied_again"), each)
            if changes:
                refuse(timing.room_for_a_card(store, agent) if agent else [])
                title = ", ".join(dict.fromkeys(LineMend.of(each).file for each in changes))
                changes = inbox.file_changes(write, inbox.new_card(write, "drift", title[:200]), changes)
    return {(Path(LineMend.of(each).path), LineMend.of(each).line): each for each in changes}


def _change(store: Store, outdated: Outdated) -> Change:
    row = outdated.row
    mend = LineMend(
        path=str(outdated.path),
        file=row.file or "",
        line=row.line,
        digest=digest_of(outdated.text),
        edits=outdated.edits,
        text=row.text.strip(),
        reasons=outdated.reasons,
        commit=row.commit,
    )
    # It never becomes a record, so it is not active, and neither repeats a record nor conflicts with one.
    text = (row.new_text or "").strip()
    draft = Record(text=text, kind="note", scope=store.scope, status="candidate", subject=row.file)
    return Change(action="replace", draft=draft, target_text=mend.text, origin=mend.stored())


def _asks(change: Change) -> tuple[str, int, str, str]:
    mend = LineMend.of(change)
    return mend.path, mend.line, mend.digest, change.text


def _was_rejected(store: Store, change: Change) -> bool:
    mend = LineMend.of(change)
    return any(
        each.state == "rejected"
        and (LineMend.of(each).file, LineMend.of(each).digest) == (mend.file, mend.digest)
        for each in store.ledger.cards.with_digest(change.digest)
    )
