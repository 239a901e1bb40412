"""What follows an offence: a warning, then the audit log, then a pause that only the owner lifts."""

from memvet.core.guard.offences import COMMAND
from memvet.language.messages import tr
from memvet.model.errors import MemvetError, shown
from memvet.storage.store import Store

_AUDITED, _PAUSED = 2, 3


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
