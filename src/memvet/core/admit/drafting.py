"""From what was submitted to the draft that is judged: all that memvet can derive is filled in."""

from memvet.core import kinds
from memvet.core.admit import consent, person_names, triggers
from memvet.core.admit.evidence import OWNER
from memvet.core.admit.submission import Submission
from memvet.core.kinds import replacing
from memvet.frozen import replace
from memvet.language.marks import read_marks
from memvet.model import values
from memvet.model.overrides import overriding
from memvet.model.record import Record
from memvet.model.time import day_of, days_after, read_when
from memvet.storage.store import Store


def drafted(store: Store, submission: Submission, target: Record | None) -> tuple[Record, Record | None]:
    """The draft, and the record that it replaces, which its kind may imply."""
    draft, replaced = _filled_in(store, submission, target)
    draft = triggers.enforceable(submission, draft)
    # Other words for a narrower scope leave the wider record standing. The same words are a move.
    if (
        target
        and replacing.is_narrower(draft, target.scope)
        and not replacing.says_the_same(draft.text, target)
    ):
        return overriding(draft, target), None
    return draft, replaced


def _filled_in(store: Store, submission: Submission, target: Record | None) -> tuple[Record, Record | None]:
    if submission.agent:
        source = consent.as_relayed(store, submission)
        draft = replace(submission.draft, proposed_by=submission.agent, source=source)
        if submission.action == "retire":
            return kinds.completed(store, replace(draft, text=target.text if target else "-"), target), target
        return kinds.prepared(store, draft, target)
    blank = Record(text="")
    model = target and replace(target, **{name: getattr(blank, name) for name in submission.emptied})
    draft = person_names.identified(
        store, kinds.completed(store, _with_marks(store, submission.draft), model)
    )
    draft, predecessor = kinds.prepared(store, replace(draft, source=draft.source or [OWNER]), model)
    return draft, target or predecessor


def _with_marks(store: Store, draft: Record) -> Record:
    marked = read_marks(draft.text)
    if marked.text == draft.text:
        return draft
    seen = draft.observed_at or (read_when("observed_at", marked.at) if marked.at else None)
    until = marked.days and days_after(day_of(draft.valid_from or seen or store.now()), marked.days)
    return replace(
        draft,
        text=marked.text,
        tags=values.labels("tags", [*draft.tags, *marked.tags]),
        score=marked.score if draft.score is None else draft.score,
        observed_at=seen,
        valid_until=draft.valid_until or until or None,
    )
