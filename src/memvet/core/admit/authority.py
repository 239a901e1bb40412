"""Who may write where, and what must not be kept at all."""

from collections.abc import Iterator

from memvet.core.serve.switch import switched_off
from memvet.language.messages import tr
from memvet.language.privacy import privacy_flags
from memvet.language.secrets import find_secret
from memvet.model.errors import Problem
from memvet.model.record import Record
from memvet.model.serial import compact
from memvet.storage.folder.layout import is_shared
from memvet.storage.store import Store

# Ids, digests and times, which memvet makes or has parsed.
_NOT_WORDS = ("id", "digest", "type", "basis", "kind", "status", "created_at", "accepted_at", "observed_at")


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)
    elif isinstance(value, dict):
        yield from _strings([item for name, item in value.items() if name not in _NOT_WORDS])


def secrets_in(draft: Record) -> list[Problem]:
    """In any of its fields, or its quotes."""
    return secrets(*_strings(compact(draft)))


def secrets(*texts: str | None) -> list[Problem]:
    """Secrets are refused at every door, the owner's too."""
    found = find_secret("\n".join(filter(None, texts)))
    if not found:
        return []
    message = tr(
        f"This holds a secret ({found}), so none of it was stored. Say where the secret is kept instead.",
        f"内容含有机密（{found}），因此未保存任何部分。请改为记录机密存放在哪里。",
    )
    return [Problem("secret", message)]


def flags(draft: Record) -> list[str]:
    """What the owner should notice before accepting. Each text alone: with its quote, a list reads as a dialogue."""
    texts = dict.fromkeys(_strings(compact(draft)))
    return list(dict.fromkeys(flag for text in texts for flag in privacy_flags(text)))


def open_scope(store: Store, scope: str) -> list[Problem]:
    """Whether anyone may add to this scope."""
    if scope == "project":
        message = tr(
            "This is not inside a project. Name the scope: global, project:NAME or role:NAME.",
            "当前不在任何项目中。请指明范围：global、project:名称 或 role:名称。",
        )
        return [Problem("unclear_scope", message)]
    project = store.project_in(scope)
    if project and project.closed_at:
        message = tr(
            f"The project {project.name} is closed. The owner can run `memvet project reopen {project.name}`.",
            f"项目 {project.name} 已关闭。所有者可运行 `memvet project reopen {project.name}`。",
        )
        return [Problem("project_closed", message)]
    return []


def authority(store: Store, agent: str, scope: str) -> list[Problem]:
    problems = [off] if (off := switched_off(store)) else []
    if (store.scope, agent) in store.ledger.audit.paused():
        message = tr(
            f"{agent} is paused in this project. The owner can run `memvet resume {agent}`.",
            f"{agent} 在本项目中已被暂停。所有者可运行 `memvet resume {agent}`。",
        )
        problems.append(Problem("agent_paused", message))
    if store.may_see(scope):
        return problems + open_scope(store, scope)
    message = tr(
        f"An agent here may write to {', '.join(store.visible())} or a role, not to another project.",
        f"这里的智能体只能写入 {'、'.join(store.visible())} 或某个角色，不能写入其他项目。",
    )
    return [*problems, Problem("scope_not_allowed", message)]


def for_the_team(store: Store, draft: Record) -> list[Problem]:
    """A team's server keeps its project's records, and nothing private."""
    if not store.shared or (is_shared(draft) and draft.scope == store.scope):
        return []
    message = tr(
        f"The team's server keeps only records of {store.scope}. Profile, people and other scopes stay on each "
        "member's machine.",
        f"团队服务器只保存 {store.scope} 的记录。个人情况、人物和其他范围的内容留在各成员自己的机器上。",
    )
    return [Problem("scope_not_allowed", message)]
