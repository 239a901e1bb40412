"""The core's results, as a person reads them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from memvet.cli.terminal import say, say_beside, warn
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model.cards import WRITING, Change, Related
from memvet.model.describe import content_rows, count, dotted, scope_label, sources
from memvet.model.errors import Problem
from memvet.model.frame import caution_of, reminders, times_of
from memvet.model.kinds import confirmations
from memvet.model.record import Record
from memvet.model.reports import Finding
from memvet.model.results import Outcome, Receipt
from memvet.model.triggers import in_words
from memvet.model.views import RowView

_UNDER_ID = " " * 14
_WARNINGS = 10


def _beside_id(id: str, text: str) -> None:
    say_beside((f"{id}  " if id else "  ", "cyan"), one_line(text))


def show_records(records: Iterable[Record], *, whole: bool = False) -> None:
    for record in records:
        status = "" if record.status == "active" else f"[{label(record.status)}] "
        _beside_id(record.id, status + record.text)
        triggers = (
            *record.paths,
            *record.commands,
            tr("blocks", "阻止") if record.enforce == "block" else "",
        )
        about = (record.subject, scope_label(record.scope), *triggers, record.task, *times_of(record))
        origin = tr("source: ", "来源：") + sources(record.source)
        say_beside(_UNDER_ID, (dotted(label(record.kind), *about, origin), "dim"))
        if caution := caution_of(record):
            say_beside(_UNDER_ID, (caution, "yellow"))
        for name, text in content_rows(record) if whole else ():
            say_beside(_UNDER_ID, name + tr(": ", "：") + text)
        for reminder in reminders(record) if whole else ():
            say_beside(_UNDER_ID, (reminder, "yellow"))


def show_changes(changes: Sequence[Change], limit: int = 20, total: int = 0, card_type: str = "") -> None:
    from memvet.handles.review import CardDisplay  # every type of card, which a reading command never needs

    for change in changes[:limit]:
        row = CardDisplay(card_type).row(change)
        first, *more_lines = row.prose or _change_lines(change, row)
        _beside_id(change.id, first)
        indent = _UNDER_ID if change.id else "  "
        for line in more_lines:
            say_beside(indent, (line, "" if row.prose else "dim"))
        for caution in _cautions(change):
            say_beside(indent, (caution, "yellow"))
    if (more := max(total, len(changes)) - min(limit, len(changes))) > 0:
        say((tr(f"and {more:,} more", f"另有 {more:,} 项"), "dim"))


def _change_lines(change: Change, row: RowView) -> list[str]:
    facts = row.facts or ([(tr("Replaces", "替换"), row.was)] if row.was else [])
    why = [(tr("Why", "理由"), row.reason)] if row.reason else []
    return [
        f"[{row.action_words}] {one_line(change.text or change.target_text or '', 300)}",
        dotted(
            row.kind,
            label(row.status),
            scope_label(change.scope),
            row.source_caution or sources(change.source),
        ),
        *(name + tr(": ", "：") + one_line(text, 300) for name, text in (*facts, *why)),
    ]


def _cautions(change: Change) -> list[str]:
    conflicts = [_relation(other) for other in change.conflicts]
    unmet = [check.message for check in change.checklist if not check.passed]
    triggers = in_words(change.draft) if change.action in (*WRITING, "update") else ""
    return list(
        filter(None, (triggers, *conflicts, *unmet, dotted(*map(label, change.flags)), change.blocked))
    )


def _relation(other: Related) -> str:
    lead = {
        "conflict": tr(f"Conflicts with {other.id}: ", f"与 {other.id} 冲突："),
        "duplicate": tr(f"The same as {other.id}: ", f"与 {other.id} 相同："),
        "similar": tr(f"Similar to {other.id}: ", f"与 {other.id} 相似："),
    }
    return lead[other.relation] + one_line(other.text, 300)


def show_lesson_points() -> None:
    say(tr("A lesson is served once you confirm that:", "确认以下四点后，这条经验才会提供给智能体："))
    for point in confirmations().values():
        say_beside("  - ", point)


def with_records(done: str, ids: Sequence[str]) -> str:
    """A headline that names a few records, and counts many."""
    touched = count(len(ids), "record", "条记录") if len(ids) > 3 else ", ".join(ids)
    return done + (tr(": ", "：") + touched if ids else "") + tr(".", "。")


def show_receipt(receipt: Receipt, headline: str = "") -> None:
    say((headline or with_records(tr("Done", "已完成"), receipt.records), "green"))
    if receipt.action != "undo":
        show_rewritten(receipt.files)
    say((tr("To undo: ", "如需撤回：") + f"memvet undo {receipt.id}", "dim"))
    show_warnings(receipt)


def show_rewritten(files: Sequence[str]) -> None:
    """Accepting a tidy card rewrites a file of the owner's own. A receipt names it, its original and its table."""
    from memvet.model.tidying import HISTORY, REVIEW

    for index, original, review in zip(files, files[1:], files[2:], strict=False):
        if review.endswith(REVIEW) and Path(original).parent == Path(index).with_name(HISTORY):
            say((tr(f"Rewrote {_nearby(index)}.", f"已重写 {_nearby(index)}。"), "green"))
            say((tr("Original: ", "原文件："), "dim"), _nearby(original))
            say((tr("Review table: ", "审阅表："), "dim"), _nearby(review))


def _nearby(path: str) -> str:
    return str(Path(path).relative_to(Path.cwd())) if Path(path).is_relative_to(Path.cwd()) else path


def show_warnings(receipt: Receipt) -> None:
    for warning in receipt.warnings[:_WARNINGS]:
        warn(warning.message)
    if (more := len(receipt.warnings) - _WARNINGS) > 0:
        warn(tr(f"and {more:,} more warnings", f"另有 {more:,} 条警告"))


def show_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        warn(tr("Error: ", "错误：") + problem.message, style="red")


def show_outcome(outcome: Outcome) -> None:
    id = outcome.record_id or outcome.proposal_id
    if outcome.status == "refused":
        show_problems(outcome.problems)
    elif outcome.receipt:
        show_receipt(outcome.receipt, tr(f"Saved {id}.", f"已保存 {id}。"))
    elif outcome.status == "pending":
        say(tr(f"Not saved yet: card {id} waits for review.", f"尚未保存：卡片 {id} 等待审阅。"))
    else:
        say(tr("Nothing new, so nothing was changed.", "没有新内容，未作改动。"))
    for other in outcome.related:
        say((_relation(other), "yellow" if other.relation == "conflict" else "dim"))
        if other.relation == "conflict" and outcome.status == "saved":
            mend = f"`memvet retire {other.id}`"
            say(
                tr(
                    f"Both are served. If the older no longer holds: {mend}.",
                    f"两条都会被提供。若旧的已不成立：{mend}。",
                )
            )


def show_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        place = finding.id or (finding.path and finding.path + (f":{finding.line}" if finding.line else ""))
        lead = (
            (tr("Warning: ", "提醒："), "yellow") if finding.warning else (tr("Problem: ", "问题："), "red")
        )
        say(lead, f"{place}: " if place and place not in finding.message else "", finding.message)
        if finding.mend:
            say(
                (tr("  To mend: ", "  处理方法：") + finding.mend.replace(" | ", tr(", or ", "，或 ")), "dim")
            )
