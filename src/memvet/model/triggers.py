"""A record's triggers: the commands and paths at which it is given, holds a call or blocks it."""

from memvet.frozen import frozen
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.errors import MemvetError, shown
from memvet.model.record import Record
from memvet.model.time import day_of

GIVEN, HELD, BLOCKED = "given", "held", "blocked"


@frozen
class Firing:
    effect: str  # given, held or blocked
    record: Record


def read_commands(name: str, value: object) -> list[str]:
    patterns = [" ".join(pattern.split()) for pattern in values.labels(name, value)]
    for pattern in patterns:
        program = pattern.split()[0]
        if program[0] == "-" or not any(map(str.isalnum, program)) or set(pattern) & set("&|;<>()`\"'"):
            message = tr(
                f"{shown(pattern)} is not a command pattern. Give one program and some of its arguments, such as "
                "`git push --force`, with no quotes, pipes or &&. A * stands for any part of a word.",
                f"{shown(pattern)}不是命令模式。请写一个程序和它的部分参数，如 `git push --force`，"
                "不要带引号、管道或 &&。* 代表词中的任意部分。",
            )
            raise MemvetError("bad_command", message)
    return list(dict.fromkeys(patterns))


def in_words(record: Record) -> str:
    """What its triggers will do, for a card or a receipt. Empty if it has none."""
    commands, paths = (
        tr(", ", "、").join(f"`{one_line(each)}`" for each in patterns)
        for patterns in (record.commands, record.paths)
    )
    if record.enforce == "block":
        running = tr(
            f"Blocks an agent from running {commands}, every time.", f"智能体每次运行 {commands} 都会被阻止。"
        )
        touching = tr(
            f"Blocks an agent from editing {paths}, every time; reading is allowed.",
            f"智能体每次修改 {paths} 都会被阻止；读取不受限制。",
        )
    else:
        running = tr(
            f"Holds {commands} once in a conversation, to give the agent this rule.",
            f"每次对话中，智能体首次运行 {commands} 时会被暂缓，并看到这条规则。",
        )
        touching = tr(
            f"Given to the agent when it first reads or edits {paths}.",
            f"智能体首次读取或修改 {paths} 时会看到这条记录。",
        )
    return tr(" ", "").join(filter(None, (commands and running, paths and touching)))


def firings_in_words(times: int, at: str | None) -> str:
    if not at:
        return tr("never", "从未触发")
    often = "once" if times == 1 else f"{times:,} times"
    return tr(f"{often}, last on {day_of(at)}", f"{times:,} 次，最近一次在 {day_of(at)}")
