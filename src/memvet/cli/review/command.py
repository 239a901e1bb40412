"""The command: the waiting cards, then the stale records."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from memvet.cli.base import Call, Reply, command
from memvet.cli.inbox import nothing_waits
from memvet.cli.results import show_records
from memvet.cli.review.keys import Keyboard, PipedKeys
from memvet.cli.terminal import say, say_beside
from memvet.language.messages import tr
from memvet.model.cards import Proposal
from memvet.model.describe import count, dotted, outcome_of


@command(
    "Decide the waiting cards, one key each.\n\n"
    "A card shows the claim, its quote and what it would replace side by side, with the numbers, dates, links and "
    "negations that differ marked. Stale records are listed at the end.\n\n"
    "Keys: `a` accept, `e` edit and accept, `c` leave unconfirmed, `r` reject with a reason, `n` not now, `u` undo, "
    "`q` quit. On a conflict, `p` replaces the other record and `b` keeps both. A long card is decided whole, or one "
    "by one after `o`. `v` vouches for a lesson, or for a row that tidy could not confirm.\n\n"
    "Keys can be piped in; the text for `e` or `r` is the rest of its line, or the next line. With --json it only "
    "lists.",
    "逐张决定待审卡片，每张只需一个键。\n\n"
    "卡片并排显示内容、引文和将被替换的记录，并标出不一致的数字、日期、链接和否定词。最后列出来源已变的记录。\n\n"
    "按键：`a` 采纳，`e` 修改后采纳，`c` 留待确认，`r` 拒绝并说明原因，`n` 暂不处理，`u` 撤回，`q` 退出。"
    "遇到冲突时，`p` 替换另一条记录，`b` 两条都保留。长卡片可整张决定，也可按 `o` 逐项决定。"
    "`v` 为候选经验或整理时无法确认的条目担保。\n\n"
    "按键也可以通过管道传入；`e` 或 `r` 所需的文字写在同一行后面或下一行。加 --json 时只列出，不作决定。",
    examples=["memvet review", "memvet review --project atlas"],
)
def review(call: Call) -> Reply | None:
    if call.json:
        return Reply({"proposals": call.memory.inbox(), "stale": call.memory.stale()}, lambda: None)
    with _each_warning_once():
        if cards := call.memory.inbox(0):
            decide(call, cards)
        else:
            say(nothing_waits())
        _show_stale(call)
        _point_to_candidates(call)
    return None


@contextmanager
def _each_warning_once() -> Iterator[None]:
    """A review reads several times, and each would say that a team's server is down."""
    import logging

    logger, said = logging.getLogger("memvet"), dict[object, object]()

    def is_new(line: logging.LogRecord) -> bool:
        return said.setdefault(line.msg, line) is line

    logger.addFilter(is_new)
    try:
        yield
    finally:
        logger.removeFilter(is_new)


def decide(call: Call, cards: list[Proposal], *, quickly: bool = False) -> None:
    from memvet.cli.review.loop import ReviewLoop

    loop = ReviewLoop(call.memory, cards, Keyboard() if sys.stdin.isatty() else PipedKeys(), quickly)
    loop.run()
    done = (f"{outcome_of(verb)} {changes:,}" for verb, changes in loop.tally().items())
    left = len(call.memory.inbox(0))
    waiting = count(left, "card", "张卡片")
    rest = tr(f"{waiting} left.", f"还剩 {waiting}。") if left else nothing_waits()
    say("\n", (dotted(*done, rest), "bold"))


def _show_stale(call: Call) -> None:
    if not (stale := call.memory.stale()):
        return
    withheld = tr(
        "Withheld, because their files no longer hold their quotes:",
        "以下记录的文件中已找不到引文，暂不提供：",
    )
    say("\n", (withheld, "yellow"))
    show_records(stale)
    say_beside(
        "",
        tr(
            "If one still holds: `memvet confirm ID`. If not: `memvet retire ID`, or "
            "`memvet remember TEXT --replaces ID`.",
            "若仍然成立：`memvet confirm ID`。若不再成立：`memvet retire ID`，或 `memvet remember 内容 --replaces ID`。",
        ),
    )


def _point_to_candidates(call: Call) -> None:
    if call.memory.records(status="candidate", limit=1):
        hint = tr(
            "Some records here are unconfirmed, and so not served: `memvet list --status candidate`.",
            "这里有待确认的记录，确认之前不会提供：`memvet list --status candidate`。",
        )
        say_beside("", (hint, "dim"))
