"""The inbox, and deciding by id: accept, reject, confirm and undo."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from memvet.cli import complete
from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import (
    show_changes,
    show_lesson_points,
    show_receipt,
    show_records,
    show_warnings,
    with_records,
)
from memvet.cli.terminal import progress_bar, say, say_beside
from memvet.handles.oversight import Oversight
from memvet.language.messages import label, tr
from memvet.model.cards import Proposal
from memvet.model.describe import card_line, count
from memvet.model.errors import MemvetError
from memvet.model.kinds.lesson import is_eligible
from memvet.model.record import Record
from memvet.model.results import Receipt

_ROWS = 5


@command(
    "List the cards that wait for you.\n\n"
    "There is one inbox for all projects; --project narrows it. Edits made to the folder's files appear here too.",
    "列出等你处理的卡片。\n\n所有项目共用一个收件箱，可用 --project 只看一个。直接对记忆文件所做的修改也会出现在这里。",
    examples=["memvet inbox", "memvet inbox --project atlas --json"],
)
def inbox(call: Call) -> Reply:
    cards = call.memory.inbox(None if call.json else _ROWS)
    return Reply({"proposals": cards}, lambda: _show_cards(cards))


def nothing_waits() -> str:
    return tr("Nothing waits for you.", "没有待审的卡片。")


def _show_cards(cards: list[Proposal]) -> None:
    for card in cards:
        say_beside((f"{card.id}  ", "bold"), (card_line(card), "bold"))
        show_changes(card.changes, _ROWS, card.pending, card.type)
        say()
    waiting = count(len(cards), "card", "张卡片")
    say(
        tr(f"{waiting} to decide: `memvet review`.", f"{waiting}待审：`memvet review`。")
        if cards
        else nothing_waits()
    )


@command(
    "Accept cards, or single changes on them.\n\n"
    "Quotes are checked again first. Accepting a conflict keeps both sides, unless --replaces names the one to go.",
    "采纳卡片，或其中的单项变更。\n\n采纳前会再次核对引文。"
    "采纳有冲突的变更时两条都保留，除非用 --replaces 指明要替换哪一条。",
    examples=[
        "memvet accept ID",
        (
            'memvet accept ID --text "Standard quotes are valid for 7 days"',
            'memvet accept ID --text "标准报价的有效期为 7 天"',
        ),
        "memvet accept --all --project atlas",
    ],
)
@click.argument("ids", nargs=-1, metavar="[ID]...", shell_complete=complete.card_ids)
@option(
    "--all",
    "everything",
    is_flag=True,
    help=("All that waits, except conflicts and person cards.", "采纳全部待审内容，冲突和人物卡片除外。"),
)
@option("--text", help=("Accept one change in these words instead.", "改用这段文字采纳一项变更。"))
@option(
    "--unconfirmed",
    is_flag=True,
    help=(
        "Keep it as a candidate, which is not served until you confirm it.",
        "保留为待确认记录，确认之前不会提供。",
    ),
)
@option(
    "--replaces",
    metavar="ID",
    shell_complete=complete.record_ids,
    help=("Settle a conflict: the change takes this record's place.", "解决冲突：用该变更替换这条记录。"),
)
def accept(call: Call, ids: tuple[str, ...], everything: bool, unconfirmed: bool, **terms: Any) -> Reply:
    if bool(ids) == everything:
        raise click.UsageError(tr("Give either ids or --all.", "请给出 id，或使用 --all，二者选一。"))
    if everything and any(term is not None for term in terms.values()):
        raise click.UsageError(
            tr(
                "--text and --replaces go with one id, not with --all.",
                "--text 和 --replaces 只能用于一个 id，不能与 --all 同用。",
            )
        )
    with progress_bar() as progress:
        if everything:
            receipt = call.memory.accept_all(unconfirmed=unconfirmed, progress=progress)
        else:
            receipt = call.memory.accept(*ids, unconfirmed=unconfirmed, progress=progress, **terms)
    return Reply(receipt, lambda: _show_accepted(call, receipt, unconfirmed))


def _show_accepted(call: Call, receipt: Receipt, unconfirmed: bool) -> None:
    if not Oversight(call.memory).event_of(receipt.id):
        say(tr("Nothing was accepted.", "没有采纳任何内容。"))
        show_warnings(receipt)
        return
    done = tr("Left unconfirmed", "已留待确认") if unconfirmed else tr("Accepted", "已采纳")
    replaced = {record.supersedes for record in _few_records(call, receipt)}
    show_receipt(receipt, with_records(done, [id for id in receipt.records if id not in replaced]))


@command(
    "Reject cards, or single changes on them.\n\nThe agent cannot propose the same again, and `show` can still explain it.",
    "拒绝卡片，或其中的单项变更。\n\n智能体不能再提出相同的内容，之后仍可用 `show` 查看。",
    examples=[
        ('memvet reject ID --reason "That was one customer"', 'memvet reject ID --reason "那只是个别客户"')
    ],
)
@click.argument("ids", nargs=-1, required=True, metavar="ID...", shell_complete=complete.card_ids)
@option("--reason", help=("Why; it is kept with the suggestion.", "原因，会随该建议保存。"))
def reject(call: Call, ids: tuple[str, ...], reason: str | None) -> Reply:
    receipt = call.memory.reject(*ids, reason=reason)
    return Reply(receipt, lambda: show_receipt(receipt, tr("Rejected.", "已拒绝。")))


@command(
    "Vouch for a candidate, a stale record or an attachment.\n\n"
    "You become one of its sources, and it is served. For a lesson, you are first asked about conflicts, "
    "version, responsibility and rollback.",
    "为待确认记录、来源已变的记录或附件作担保。\n\n你将成为它的来源之一，之后它会正常提供。"
    "若是候选经验，会先请你确认冲突、版本、责任和回滚四点。",
    examples=["memvet list --status candidate", "memvet confirm ID"],
)
@click.argument("ids", nargs=-1, required=True, metavar="ID...", shell_complete=complete.any_ids)
@option(
    "--yes",
    is_flag=True,
    help=(
        "Confirm a lesson's four points without being asked, as --json does.",
        "直接确认候选经验的四个要点，不再询问（加 --json 时同样如此）。",
    ),
)
def confirm(call: Call, ids: tuple[str, ...], yes: bool) -> Reply:
    if not (yes or call.json) and any(_is_lesson(call, id) for id in ids):
        show_lesson_points()
        call.confirm(tr("Do all four hold?", "以上四点都成立吗？"))
    receipt = call.memory.confirm(*ids)
    return Reply(
        receipt, lambda: show_receipt(receipt, with_records(tr("Confirmed", "已确认"), receipt.records))
    )


def _is_lesson(call: Call, id: str) -> bool:
    # An attachment's id is none that `show` knows, and `confirm` itself reports a wrong one.
    with suppress(MemvetError):
        return is_eligible(call.memory.show(id))
    return False


@command(
    "Take back a write; by default, the latest.\n\nIt is refused if a later change depends on it. `log` lists the receipts.",
    "撤回一次写入，默认是最近的一次。\n\n若之后的变更依赖于它，则无法撤回。回执可在 `log` 中查看。",
    examples=["memvet undo", "memvet undo RECEIPT"],
)
@click.argument("receipt", required=False, shell_complete=complete.receipt_ids)
def undo(call: Call, receipt: str | None) -> Reply:
    done = call.memory.undo(receipt)
    return Reply(done, lambda: _show_undone(call, done))


def _show_undone(call: Call, receipt: Receipt) -> None:
    """With the records' words, since a bare `undo` does not say which write it means."""
    event = Oversight(call.memory).event_of(receipt.id)
    action = label(event.details["of"]) if event else ""
    show_receipt(receipt, with_records(tr(f"Undid “{action}”", f"已撤回“{action}”"), receipt.records))
    show_records(_few_records(call, receipt))


def _few_records(call: Call, receipt: Receipt) -> Sequence[Record]:
    return [call.memory.show(id) for id in receipt.records] if len(receipt.records) <= 6 else []
