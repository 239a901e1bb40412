"""A hook's event, handed with the store to what deals with its type."""

from contextlib import closing
from pathlib import Path

from memvet.hosts import failures
from memvet.hosts.events import PROMPT, START, STOPPED, TOOL, HookEvent, Reply
from memvet.language.messages import tr
from memvet.storage.home import Home

# Seconds to wait for another writer. The owner is waiting too.
_PATIENCE = 1.0


def respond(event: HookEvent, project: str | None) -> Reply:
    """As much as could be done: what a failed step had already found is still said."""
    reply = Reply()
    with closing(Home(patience=_PATIENCE)) as home:
        try:
            _handle(home, project, event, reply)
        except Exception as error:
            failures.log(home.path, event.host, error)
            if event.type == START and not reply.context:
                why = failures.reason(error)
                reply.notices.append(
                    tr(
                        f"memvet could not load your memory: {why} `memvet doctor` says more.",
                        f"memvet 未能加载你的记忆：{why} 详情请运行 `memvet doctor`。",
                    )
                )
    return reply


def _handle(home: Home, project: str | None, event: HookEvent, reply: Reply) -> None:
    # Each event imports only what it needs.
    opening = home.store(project, Path(event.cwd))
    if event.type in (TOOL, STOPPED):
        from memvet.hosts.on_tool import on_tool

        return on_tool(home.path, opening, event, reply)
    with opening as store:
        if event.type == PROMPT:
            from memvet.hosts.on_prompt import on_prompt

            return on_prompt(store, event, reply)
        from memvet.hosts.on_start import on_start

        return on_start(store, event, reply)
