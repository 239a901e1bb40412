"""A conversation or a subagent starts: what holds, and what waits for the owner."""

import os
from contextlib import suppress
from datetime import timedelta
from itertools import islice
from pathlib import Path

from memvet.backends import backend_for
from memvet.core.serve.code import InGit
from memvet.features.learn.reminder import reminder
from memvet.features.people import clerk
from memvet.features.upkeep import indexes
from memvet.frozen import replace
from memvet.handles.hooks.health import at_start
from memvet.handles.hooks.notes import note
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.hooks import LOST, START, SUBAGENT, HookEvent, Host, Reply
from memvet.model.time import day_of, instant
from memvet.sources.loaded import with_imports
from memvet.storage.folder.layout import repository_of
from memvet.storage.store import Store

_KEPT = timedelta(days=30)
_FINDINGS = 3
_LEAST = 200  # the smallest budget that `context` takes


def on_start(store: Store, event: HookEvent, reply: Reply) -> None:
    conversations = store.ledger.conversations
    role = conversations.get(event.host.name, event.conversation).role
    if event.type == SUBAGENT:
        _open_with(store, event, role, note([_how_it_works()]), reply)
        return
    _take_in_pulled(store)
    InGit(store).prepare()
    indexes.renew(store)
    backend_for(store).fetch_triggers()
    waiting = _waiting(store) + backend_for(store).team_news()
    # The host may have loaded that file, so the agent is told as well as the owner.
    behind = list(islice(indexes.behind(store), _FINDINGS))
    told = (
        *waiting,
        clerk.reminder(store),
        "" if event.continued else reminder(store),
        *(
            one_line(f"{each.message} → {each.mend}")
            for each in (*at_start(store, event.host)[:_FINDINGS], *behind)
        ),
    )
    reply.notices += [f"memvet: {line}" for line in told if line]
    task, _, deferred = ("" if event.continued or event.history == LOST else _handed_over(store)).partition(
        "\n"
    )
    notes = note(filter(None, (_how_it_works(), *waiting, *(each.message for each in behind), task)))
    served = _open_with(store, event, role, f"{notes}\n{deferred}".strip(), reply)
    with store.ledger.transaction(durable=False):
        # After a compaction the agent has only what it is given now.
        conversation = conversations.get(event.host.name, event.conversation)
        conversations.put(
            conversation._replace(served=tuple(served), given=(), history=event.history), store.now()
        )
        conversations.expire(instant(store.clock() - _KEPT))


def open_again(store: Store, event: HookEvent, role: str | None, reply: Reply) -> tuple[str, ...]:
    """For a host that has dropped the opening and will not start anew. Returns the records given."""
    notes = "\n".join([note([_how_it_works()]), *reply.context])
    reply.context.clear()
    with suppress(MemvetError), store.ledger.transaction(durable=False):
        conversations = store.ledger.conversations
        conversations.put(
            conversations.get(event.host.name, event.conversation)._replace(given=()), store.now()
        )
    return tuple(_open_with(store, event, role, notes, reply))


def _take_in_pulled(store: Store) -> None:
    """Records that git brought are served if the project is trusted, and otherwise wait as a card."""
    if repository_of(store, store.scope):
        from memvet.core.decide.sync import sync_pulled

        sync_pulled(store)


def _handed_over(store: Store) -> str:
    # With the ledger busy, the deferrals keep until the next conversation.
    with suppress(MemvetError):
        return clerk.hand_over(store)
    return ""


def _open_with(store: Store, event: HookEvent, role: str | None, notes: str, reply: Reply) -> list[str]:
    """Give the most context that fits under the host's cap beside the notes, and return its records."""
    host = event.host
    backend = backend_for(replace(store, loaded=_loaded(store, host)))
    room = max(host.cap - host.size(notes) - 1, _LEAST * host.wide)
    context = backend.context(role=role, task=None, budget=min(store.config.context_budget, room))
    if host.size(context.text) > room:
        context = backend.context(role=role, task=None, budget=room // host.wide)
    reply.context += [context.text, notes]
    # The context has told the agent. Noted as served, it is not said again at the first prompt.
    missing = [each for each in context.notices if each.reason == "team_missing"]
    reply.notices += [f"memvet: {each.message}" for each in missing if event.type == START]
    return [*context.records, *(f"notice:{each.id}" for each in missing)]


def _loaded(store: Store, host: Host) -> list[Path]:
    """A host reads its files in the folder where it starts, and in each above it up to the project's root."""
    top = store.root or store.cwd
    folders = [each for each in (store.cwd, *store.cwd.parents) if each.is_relative_to(top)]
    files = [path for folder in folders for pattern in host.instructions for path in folder.glob(pattern)]
    files += filter(os.path.isfile, host.user_instructions(store.home))
    return with_imports(files) if host.follows_imports else [each.resolve() for each in files]


def _how_it_works() -> str:
    return tr(
        "The owner's long-term memory is memvet: its recall tool searches it, and its propose tool is the only "
        "way to add to it or change it. The memvet skill says when.",
        "所有者的长期记忆由 memvet 保管：用它的 recall 工具查询；新增或修改只能通过它的 propose 工具。"
        "何时该用，见 memvet 技能。",
    )


def _waiting(store: Store) -> list[str]:
    total, since = store.ledger.cards.waiting()
    if not since:
        return []
    cards = "1 card waits" if total == 1 else f"{total} cards wait"
    return [
        tr(
            f'{cards} for review, since {day_of(since)}. Say "review memory" here, or run `memvet review`.',
            f"有 {total} 张卡片待审，最早的来自 {day_of(since)}。可以在这里说“审阅记忆”，或运行 `memvet review`。",
        )
    ]
