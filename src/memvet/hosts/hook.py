"""`memvet hook HOST`: one event in, one reply out, and exit status 0 whatever happens."""

import json
import sys
from contextlib import closing
from pathlib import Path

from memvet.hosts import failures
from memvet.hosts.adapters import HOSTS, Adapter
from memvet.hosts.events import PROMPT, START, STOPPED, TOOL, HookEvent, Reply
from memvet.model.errors import MemvetError, shown
from memvet.store.home import Home, home_path
from memvet.text.language import tr

# Seconds to wait for another writer. The owner is waiting too.
_PATIENCE = 1.0
_PAYLOAD = 64 * 1024 * 1024


def run(arguments: list[str]) -> int:
    """From the command line, read by hand because any parser's usage error would block the prompt."""
    words = [word for each in arguments for word in each.split("=", 1) if word != "--json"]
    project = None
    if "--project" in words[:-1]:
        at = words.index("--project")
        project, words = words[at + 1], words[:at] + words[at + 2 :]
    return main(" ".join(words), project)


def main(host: str, project: str | None = None) -> int:
    try:
        adapter, event = _read(host)
        if event and (output := adapter.write(event, _reply(event, project))):
            print(json.dumps(output), flush=True)
    except Exception as error:
        failures.log(home_path(), host, error)
    return 0


def _read(host: str) -> tuple[Adapter, HookEvent | None]:
    if host not in HOSTS:
        hosts = ", ".join(HOSTS)
        message = tr(
            f"{shown(host)} is not a host. Use one of {hosts}.",
            f"{shown(host)} 不是可用的宿主。请使用：{hosts}。",
        )
        raise MemvetError("unknown_host", message)
    try:
        payload = dict(json.loads(sys.stdin.buffer.read(_PAYLOAD).decode("utf-8-sig", "replace")))
    except (ValueError, TypeError, RecursionError):
        message = tr("The host sent no JSON object.", "宿主发来的不是 JSON 对象。")
        raise MemvetError("bad_payload", message) from None
    return HOSTS[host], HOSTS[host].read(payload)


def _reply(event: HookEvent, project: str | None) -> Reply:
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
