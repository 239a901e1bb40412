"""`memvet hook HOST`: one event in, one reply out, and exit status 0 whatever happens."""

import json
import sys

from memvet.handles.hooks import Hooks
from memvet.hosts.adapters import HOSTS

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
    hooks = Hooks(project)
    try:
        payload = _payload(host)
        adapter = HOSTS[host].running(payload)
        event = adapter.read(payload) if adapter else None
        if adapter and event and (output := adapter.write(event, hooks.answer(event))):
            print(json.dumps(output), flush=True)
    except Exception as error:
        hooks.log_failure(host, error)
    return 0


def _payload(host: str) -> dict[str, object]:
    if host not in HOSTS:
        raise _unreadable(host)
    try:
        return dict(json.loads(sys.stdin.buffer.read(_PAYLOAD).decode("utf-8-sig", "replace")))
    except (ValueError, TypeError, RecursionError):
        raise _unreadable(host) from None


def _unreadable(host: str) -> Exception:
    from memvet.language.messages import tr
    from memvet.model.errors import MemvetError, shown

    if host in HOSTS:
        return MemvetError("bad_payload", tr("The host sent no JSON object.", "宿主发来的不是 JSON 对象。"))
    hosts = ", ".join(HOSTS)
    message = tr(
        f"{shown(host)} is not a host. Use one of {hosts}.",
        f"{shown(host)} 不是可用的宿主。请使用：{hosts}。",
    )
    return MemvetError("unknown_host", message)
