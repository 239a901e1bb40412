"""`Hooks`: the handle behind the hosts' hooks. It is not public.

It decides what a hook answers, and loads only what the event needs: `start`, `prompt` or `tool`. Beside it,
`machine`, `health` and `turns` give set-up, the doctor and the MCP server what they need to know of hooks.
"""

from __future__ import annotations

import os

from memvet.model.hooks import PROMPT, START, SUBAGENT, HookEvent, Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from memvet.storage.home import Home
    from memvet.storage.store import Store

# Seconds to wait for another writer. The owner is waiting too.
_PATIENCE = 1.0
_FOR_GIT = 3.0


class Hooks:
    def __init__(self, project: str | None = None) -> None:
        self.home = os.path.realpath(os.path.expanduser(os.environ.get("MEMVET_HOME") or "~/.memvet"))
        self._project = project
        self._opened: Home | None = None

    def answer(self, event: HookEvent) -> Reply:
        """As much as could be done: what a failed step had already found is still said."""
        reply = Reply()
        try:
            self._answer(event, reply)
        except Exception as error:
            self.log_failure(event.host.name, error)
            if event.type == START and not reply.context:
                from memvet.handles.hooks.failures import not_loaded

                reply.notices.append(not_loaded(error))
        finally:
            if self._opened:
                self._opened.close()
        return reply

    def log_failure(self, host: str, error: Exception) -> None:
        from pathlib import Path

        from memvet.handles.hooks import failures

        failures.log(Path(self.home), host, error)

    def _answer(self, event: HookEvent, reply: Reply) -> None:
        if event.type not in (START, SUBAGENT, PROMPT):
            from memvet.handles.hooks.tool import on_tool

            return on_tool(self.home, lambda: self._store(event), event, reply)
        from memvet.core.serve.switch import switched_off

        with self._store(event) as store:
            if off := switched_off(store):
                reply.notices += [f"memvet: {off.message}"] if event.type == START else []
                return None
            if event.type == PROMPT:
                from memvet.handles.hooks.prompt import on_prompt

                return on_prompt(store, event, reply)
            from memvet.handles.hooks.start import on_start

            return on_start(store, event, reply)

    def _store(self, event: HookEvent) -> AbstractContextManager[Store]:
        import time
        from pathlib import Path

        from memvet.storage.home import Home

        self._opened = self._opened or Home(self.home, patience=_PATIENCE)
        # Only a conversation's start runs git.
        deadline = time.monotonic() + _FOR_GIT if event.type == START else 0
        return self._opened.store(self._project, Path(event.cwd), git_deadline=deadline)
