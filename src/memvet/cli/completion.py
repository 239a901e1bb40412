"""`memvet completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from memvet.cli.base import Call, Reply, command

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@command(
    "Print the script that makes Tab work in a shell.\n\n"
    "It completes commands, options, ids, kinds and projects. Put the line for your shell in its start-up file.",
    "输出 shell 的 Tab 补全脚本。\n\n可补全命令、选项、id、类型和项目。请把对应的一行写入 shell 的启动文件。",
    examples=[
        'eval "$(memvet completion bash)"   # ~/.bashrc',
        'eval "$(memvet completion zsh)"    # ~/.zshrc, after compinit',
        "memvet completion fish | source    # ~/.config/fish/config.fish",
    ],
)
@click.argument("shell", type=click.Choice(list(_SHELLS)))
def completion(call: Call, shell: str) -> Reply:
    app = click.get_current_context().find_root().command
    script = _SHELLS[shell](app, {}, "memvet", "_MEMVET_COMPLETE").source()
    return Reply({"script": script}, lambda: click.echo(script))
