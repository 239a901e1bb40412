"""Running the server until it is told to stop, in one process or several."""

import atexit
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory

import uvicorn
from starlette.applications import Starlette
from uvicorn.supervisors import Multiprocess

from memvet.handles.team_server import TeamServer
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.server.app import build
from memvet.server.watch import SHARED_METRICS

# Seconds that requests under way get to finish.
_GRACE = 20
# Seconds for which a worker may be too busy to answer the parent, as while it exports a large project.
_SILENCE = 120


def serve(
    database: str | None, host: str, port: int, rate: int, workers: int, ready: Callable[[str], object]
) -> None:
    """Until SIGINT or SIGTERM, after which it takes no new request and finishes those under way."""
    # Refused, or migrated, before anything listens.
    TeamServer(database).close()
    config = uvicorn.Config(
        partial(_worker, database, rate),
        factory=True,
        workers=workers,
        log_level="critical",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_GRACE,
        timeout_worker_healthcheck=_SILENCE,
    )
    with _listen(host, port) as listener:
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        (_run_alone if workers == 1 else _run_workers)(config, listener, partial(ready, url))


def _run_alone(config: uvicorn.Config, listener: socket.socket, ready: Callable[[], object]) -> None:
    config.load()
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has stopped, which would otherwise end the process as killed.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: setattr(server, "should_exit", True))
    ready()
    server.run([listener])


def _run_workers(config: uvicorn.Config, listener: socket.socket, ready: Callable[[], object]) -> None:
    with TemporaryDirectory(prefix="memvet-metrics-") as folder:
        os.environ[SHARED_METRICS] = folder
        parent = Multiprocess(config, sockets=[listener])
        ready()
        parent.run()


def _worker(database: str | None, rate: int) -> Starlette:
    team = TeamServer(database)
    atexit.register(team.close)
    app = build(team, rate)
    # What was loaded at the start stays, and looking through it for garbage would stall requests.
    gc.freeze()
    # A search makes thousands of tuples and no cycles, so by default it would be interrupted to look for some.
    gc.set_threshold(20_000)
    # Beside a long write, a request waits this long for the interpreter after each of its statements.
    sys.setswitchinterval(0.0002)
    return app


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1_024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        message = tr(
            f"Cannot listen on {host}:{port}: {cause}. Give another --host or --port.",
            f"无法监听 {host}:{port}：{cause}。请用 --host 或 --port 另行指定。",
        )
        raise MemvetError("port_unavailable", message) from None
    # Without this, the body of each small answer waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
