"""`memvet learn`: the likeliest of what the owner has typed, to decide by single keys."""

import sys

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.terminal import progress_bar, say, say_beside
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model.learned import Candidate, Learned
from memvet.model.time import day_of


@command(
    "Learn rules from what you have told your agents.\n\n"
    "Reads what you typed in this project's conversations with Claude Code, Codex and Gemini CLI, and the messages "
    "that memvet captured. The likeliest to last, twenty at most, become one card, in your own words, with any records that "
    "repeat each other or that you have since corrected or called done. Nothing is saved until you accept it. "
    "Another run offers only what has not been offered.\n\n"
    'An agent words rules better: say "learn from my corrections" in the chat.',
    "从你对智能体说过的话中学习规则。\n\n"
    "读取你在本项目中对 Claude Code、Codex 和 Gemini CLI 输入的内容，以及 memvet 捕获的消息。最可能长期有效的至多二十条"
    "按原话列成一张卡片，彼此重复、后来被你纠正或已完成的记录也一并列出。采纳之前不会保存。再次运行只列出没提过的。\n\n"
    "智能体能把规则写得更好：在对话中说“从我的纠正中学习”即可。",
    examples=["memvet learn", "memvet learn --dry-run --since 2026-10-01"],
)
@option("--dry-run", is_flag=True, help=("Only list them, and keep nothing.", "只列出，不保存任何内容。"))
@option("--all", "every", is_flag=True, help=("List every typed message.", "列出输入过的所有消息。"))
@option(
    "--since", metavar="DATE", help=("Leave out what was said before this day.", "不看这一天之前的消息。")
)
def learn(call: Call, dry_run: bool, every: bool, since: str | None) -> Reply:
    with progress_bar() as progress:
        learned = call.memory.learn(dry_run=dry_run, all=every, since=since, progress=progress)
    return Reply(learned, lambda: _show(call, learned, every, since))


def _show(call: Call, learned: Learned, every: bool, since: str | None) -> None:
    _what_was_read(learned, since)
    if learned.proposal_id and sys.stdin.isatty() and sys.stdout.isatty() and not every:
        from memvet.cli.review.command import decide

        decide(call, [card for card in call.memory.inbox(0) if card.id == learned.proposal_id], quickly=True)
        if not any(card.id == learned.proposal_id for card in call.memory.inbox(0)):
            say(
                tr(
                    "`memvet learn` again offers any further ones.",
                    "如果还有，再次运行 `memvet learn` 即可看到。",
                )
            )
        return
    for number, candidate in enumerate(learned.candidates, 1):
        say_beside((f"{number:>3}. ", "dim"), f"{one_line(candidate.text, 300)}  ({_about(candidate)})")
    if card := learned.proposal_id:
        say(tr(f"Card {card} waits: `memvet review`.", f"卡片 {card} 等待审阅：`memvet review`。"))
    elif learned.messages and not learned.candidates:
        say(
            tr(
                "Nothing new to offer. --all lists every message.",
                "没有新的可提议内容。--all 可列出所有消息。",
            )
        )


def _what_was_read(learned: Learned, since: str | None) -> None:
    messages, conversations = learned.messages, learned.conversations
    if messages:
        english = f"Your messages: {messages:,}. Conversations: {conversations:,}."
        say((tr(english, f"读到你的 {messages:,} 条消息，来自 {conversations:,} 次对话。"), "bold"))
    elif since:
        say(
            tr(
                f"Found nothing that you typed here since {since}.",
                f"没有找到你自 {since} 起在这里输入的消息。",
            )
        )
    else:
        say(
            tr(
                "Found nothing that you typed here in Claude Code, Codex or Gemini CLI. Run this in the project's folder.",
                "没有找到你在这里对 Claude Code、Codex 或 Gemini CLI 输入的消息。请在项目的文件夹中运行。",
            )
        )
    if skipped := learned.skipped:
        say(
            (
                tr(
                    f"Lines not understood, and skipped: {skipped:,}.", f"有 {skipped:,} 行无法理解，已跳过。"
                ),
                "dim",
            )
        )
    for file in learned.unread:
        say_beside(("! ", "yellow"), tr(f"Could not read {file}", f"无法读取 {file}"))


def _about(candidate: Candidate) -> str:
    parts = [f"{label(candidate.action)} {candidate.target}"] if candidate.target else []
    parts += [f"×{len(candidate.said):,}"] if len(candidate.said) > 1 else []
    return " · ".join([*parts, *(day_of(each.at) for each in candidate.said[:1])])
