"""The command that opens the review page."""

import json
from contextlib import suppress
from threading import Thread

import click

from memvet.cli.base import Call, command, option
from memvet.cli.terminal import warn
from memvet.language.messages import tr


@command(
    "Review and browse memory in the browser.\n\n"
    "The page is for this machine alone. Its address is printed first, and holds the token that lets you in.",
    "在浏览器中审阅和浏览记忆。\n\n页面只对本机开放。启动时会先输出地址，其中带有进入页面所需的令牌。",
    examples=["memvet ui", "memvet ui --port 8765 --no-open"],
)
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="NUMBER",
    help=("Listen on this port, not on any free one.", "监听这个端口，而不是任选一个空闲端口。"),
)
@option("--no-open", is_flag=True, help=("Do not open a browser.", "不要自动打开浏览器。"))
def ui(call: Call, port: int, no_open: bool) -> None:
    import webbrowser

    from memvet.web.local import listening

    # A store that cannot be opened is reported here, not behind an address.
    call.memory.config()
    with listening(call.memory, port) as page, suppress(KeyboardInterrupt):
        click.echo(json.dumps({"url": page.url}) if call.json else page.url)
        if not call.json:
            warn(tr("Press Ctrl+C to stop.", "按 Ctrl+C 停止。"), style="dim")
        if not no_open:
            Thread(target=webbrowser.open, args=[page.url_for_once()], daemon=True).start()
        page.run()
