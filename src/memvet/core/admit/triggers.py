"""What the admission asks of a record's triggers."""

from memvet.core.admit.submission import Submission
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.record import Record


def only_change(submission: Submission, target: Record | None) -> bool:
    """Whether an agent offers triggers for a record as it stands. That needs no new evidence, and no score."""
    draft = submission.draft
    if not (
        submission.agent and target and submission.action == "replace" and draft.kind in ("", target.kind)
    ):
        return False
    bare = Record(text=target.text, kind=draft.kind, score=draft.score, write_reason=draft.write_reason)
    return draft == replace(bare, commands=draft.commands, paths=draft.paths, enforce=draft.enforce) != bare


def enforceable(submission: Submission, draft: Record) -> Record:
    """With its last trigger lifted, a record no longer says that it blocks."""
    if draft.commands or draft.paths or not draft.enforce:
        return draft
    if submission.draft.enforce == "block":
        message = tr(
            "There is nothing to block. Give the commands or the paths too (--command, --path).",
            "没有可阻止的对象。请同时给出命令或路径（--command、--path）。",
        )
        raise MemvetError("missing_trigger", message)
    return replace(draft, enforce=None)
