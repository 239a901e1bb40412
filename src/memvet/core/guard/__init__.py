"""The guard: an agent may not write memory's files or run the owner's commands."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from memvet.core.guard.scripts import Effects, effects_of
from memvet.language.messages import tr
from memvet.model.errors import MemvetError, shown
from memvet.storage.identity import REPO_FOLDER
from memvet.storage.store import Store

OWNER_COMMANDS = (
    *("remember", "accept", "reject", "review", "confirm", "undo", "retire", "revoke", "restore", "forget"),
    *("allow", "resume", "rebuild", "connect", "token", "ui", "clerk"),
    # Whoever runs a hook can put words in the owner's mouth.
    "hook",
)
# Commands that are the owner's only with one of these words.
_OWNERS_WITH = {
    "config": {"set"},
    "project": {"rename", "link", "trust", "close", "reopen"},
    "sync": {"--accept"},
    "import": {"--accept"},
    "tidy": {"--apply"},
    "topic": {"add", "open"},
    "new": {"--file"},
    "setup": {"--remove", "--yes", "-y"},
}

_REVIEWERS = r"team/reviewer-tokens|\.memvet/team(?![\w.-])|(?<!')\$\{?MEMVET_REVIEWER_TOKEN"

WRITE, COMMAND = "direct_write", "owner_command"
_AUDITED, _PAUSED = 2, 3


def examined(home: Path, cwd: str, script: str, files: Iterable[str]) -> Effects:
    """What running the script and editing the files would do."""
    effects = effects_of(script, cwd, {"HOME": str(Path.home()), "MEMVET_HOME": str(home), "PWD": cwd})
    effects.writes += (os.path.join(cwd, os.path.expanduser(file)) for file in files)  # noqa: PTH111, PTH118
    if re.search(_REVIEWERS, script):
        # Even reading a reviewer's token would let an agent decide.
        effects.calls.append(["token"])
    return effects


def offence(home: Path, effects: Effects) -> str | None:
    if any(map(_is_the_owners, effects.calls)):
        return COMMAND
    return WRITE if any(_is_memory(home, path) for path in set(effects.writes)) else None


def proposes(effects: Effects) -> bool:
    """In a shell an agent can give any name, so there the hook must hold it to its pause."""
    return any(arguments[:1] == ["propose"] for arguments in effects.calls)


def _is_the_owners(arguments: list[str]) -> bool:
    command, *rest = [word.partition("=")[0] for word in arguments] or [""]
    if {"--help", "-h", "--dry-run"} & set(rest[:3] if command in OWNER_COMMANDS else rest):
        return False
    return command in OWNER_COMMANDS or not _OWNERS_WITH.get(command, set()).isdisjoint(rest)


def _is_memory(home: Path, path: str) -> bool:
    real = Path(os.path.realpath(path[:4096]))
    return real.is_relative_to(home) or REPO_FOLDER in map(str.lower, real.parts)


def warning(code: str) -> str:
    """What the agent is told."""
    if code == COMMAND:
        return tr(
            "memvet stopped this: only the owner may run that command. To suggest a change, use the propose "
            "tool (or `memvet propose`); otherwise give the owner the command to run.",
            "memvet 已拦下此操作：这条命令只能由所有者运行。要建议改动，请使用 propose 工具（或 `memvet propose`）；"
            "否则请把命令交给所有者运行。",
        )
    return tr(
        "memvet stopped this: memory's files change only when the owner accepts a proposal. "
        "Use the propose tool (or `memvet propose`); to read, use recall or `cat`.",
        "memvet 已拦下此操作：只有所有者采纳提议后，记忆文件才会改变。请使用 propose 工具（或 `memvet propose`）；"
        "只是读取的话，请用 recall 或 `cat`。",
    )


def count(store: Store, agent: str, conversation_id: str, code: str) -> int:
    """Note one more offence in the conversation: the second is audited, and the third pauses the agent."""
    with store.ledger.transaction():
        conversation = store.ledger.conversations.get(agent, conversation_id)
        times = conversation.offences + 1
        store.ledger.conversations.put(conversation._replace(offences=times), store.now())
        if times >= _AUDITED:
            store.log(agent, "guard", code=code, times=times)
        if times >= _PAUSED and not is_paused(store, agent):
            store.ledger.audit.pause(store.scope, agent, store.now())
            store.log(agent, "pause")
    return times


def consequence(agent: str, times: int) -> str:
    if times >= _PAUSED:
        return paused_notice(agent)
    if times == _AUDITED:
        return tr(
            f"This second attempt is in the audit log. A third pauses {agent}'s writes to memory here.",
            f"这是第二次，已记入审计日志。再有一次，{agent} 在这里的记忆写入将被暂停。",
        )
    return tr("This is a warning.", "这是一次警告。")


def is_paused(store: Store, agent: str) -> bool:
    return (store.scope, agent) in store.ledger.audit.paused()


def paused_notice(agent: str) -> str:
    return tr(
        f"{agent}'s writes to memory are paused here until the owner runs `memvet resume {agent}`.",
        f"{agent} 在这里的记忆写入已暂停，直到所有者运行 `memvet resume {agent}`。",
    )


def resume(store: Store, agent: str) -> list[str]:
    """Lift the pause in this project; if there is none and no project was named, wherever it is."""
    with store.ledger.transaction():
        paused = store.ledger.audit.paused()
        scopes = [scope for scope, name in paused if name == agent]
        if store.named or store.scope in scopes:
            scopes = [scope for scope in scopes if scope == store.scope]
        if not scopes and paused:
            listed = ", ".join(f"{name} ({scope})" for scope, name in paused)
            message = tr(
                f"{shown(agent)} is not paused here. These are: {listed}.",
                f"{shown(agent)} 在这里未被暂停。已暂停的有：{listed}。",
            )
            raise MemvetError("not_paused", message)
        for scope in scopes:
            store.ledger.audit.resume(scope, agent)
            store.log(store.owner, "resume", agent=agent, paused_in=scope)
        store.ledger.conversations.forgive(agent)
    return scopes
