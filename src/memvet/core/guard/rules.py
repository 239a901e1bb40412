"""Which records a tool call sets off, and what the agent and the owner are told."""

from collections.abc import Collection, Sequence

from memvet.core.guard.matching import Runs
from memvet.core.guard.scripts import Effects
from memvet.core.serve.serve import serve
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model.frame import framed, record_line
from memvet.model.hooks import COMMAND
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.model.triggers import BLOCKED, GIVEN, HELD, Firing
from memvet.storage.store import Store

# How a record was matched, weakest first.
READ, EDITED, RUN = range(3)


def team_scope(store: Store) -> str:
    """Where a member's ledger keeps the triggers of this project's team."""
    return f"team:{store.scope}"


def matched(store: Store, effects: Effects, role: str | None) -> dict[str, int]:
    """The ids of the records in reach whose triggers match, each with its strongest match."""
    root = str(store.root or store.cwd)
    edits, reads = (effects.files(root, reading=each, writing=not each) for each in (False, True))
    runs = Runs(effects.runs)
    found: dict[str, int] = {}
    for id, type, pattern in store.ledger.triggers.of([*store.visible(role), team_scope(store)]):
        tests = {RUN: runs.match} if type == COMMAND else {READ: reads.match, EDITED: edits.match}
        if hows := [how for how, matches in tests.items() if matches(str(pattern))]:
            found[id] = max(*hows, found.get(id, READ))
    return found


def fired(store: Store, records: Sequence[Record], matches: dict[str, int], role: str | None) -> list[Firing]:
    """Only what would be served today can fire. Reading is never blocked."""
    hits = serve(store, records, View(store.visible(role), store.today()), len(records)).hits
    return [
        Firing(BLOCKED if each.enforce == "block" and how != READ else HELD if how == RUN else GIVEN, each)
        for each in hits
        if (how := matches.get(each.id)) is not None
    ]


def blocking(records: Collection[Record]) -> str:
    """What the agent is told."""
    return "\n".join(
        (
            tr(
                "memvet blocked this call: the owner's rule forbids it.",
                "memvet 已阻止此操作：所有者的规则禁止这样做。",
            ),
            framed(map(record_line, records)),
            tr(
                "It is blocked every time, and only the owner can lift that. Do not reach the same end another way: "
                "follow the rule, or tell the owner what you need.",
                "每次都会被阻止，只有所有者能解除。请不要换一种方式达到同样的目的：请遵守规则，或告诉所有者你需要什么。",
            ),
        )
    )


def holding(records: Collection[Record]) -> str:
    return "\n".join(
        (
            tr(
                "memvet held this call, and none of it ran: the owner has a rule that bears on it.",
                "memvet 暂缓了此操作，尚未执行任何部分：所有者有一条相关的规则。",
            ),
            framed(map(record_line, records)),
            tr(
                "Do as the rule says. If the command already does, or the rule does not apply, repeat it and it will run.",
                "请按规则行事。如果命令已经符合规则，或规则并不适用，再运行一次即可通过。",
            ),
        )
    )


def blocked_notice(record: Record) -> str:
    """What the owner is told."""
    text, lift = one_line(record.text, 200), f"`memvet remember --replaces {record.id} --enforce remind`"
    return tr(
        f"memvet blocked a call by your rule: {text} (to make it a reminder: {lift})",
        f"memvet 依据你的规则阻止了一次操作：{text}（如要改为提醒：{lift}）",
    )
