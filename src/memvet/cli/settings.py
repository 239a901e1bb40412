"""Settings: config, allow, embed and completion."""

from dataclasses import asdict
from dataclasses import fields as fields_of

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from memvet.cli import complete
from memvet.cli.base import Call, Group, Reply, Words, command, option
from memvet.cli.terminal import say, say_beside
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.config import Config

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}
_NAMES = [each.name for each in fields_of(Config)]
_MEANINGS: dict[str, Words] = {
    "writeback": (
        "What an agent saves without a card: nothing (confirm), what you asked for (auto), or also what passes the "
        "gates on verified evidence (scored).",
        "智能体无需卡片即可保存的内容：无（confirm）、你要求记住的（auto），或再加上依据已核实且通过各项检查的（scored）。",
    ),
    "min_score": ("The lowest score, from 0 to 10, that a proposal may have.", "提议的最低评分，0 到 10。"),
    "capture": (
        "Whether your prompts are kept, so that quotes can be checked.",
        "是否保存你的消息，以便核对引文。",
    ),
    "retention_days": ("How many days a message is kept if nothing cites it.", "未被引用的消息保留多少天。"),
    "context_budget": ("How many characters an agent gets at the start.", "开始时提供给智能体的字符数。"),
    "language": ("en or zh. Unset, it follows the locale.", "en 或 zh。未设置时跟随系统语言。"),
    "owner": (
        "Your name on what you accept. Unset, it is your login name.",
        "采纳时记下的你的名字。未设置时用登录名。",
    ),
    "profile_file": ("The name of the profile's file.", "个人情况的文件名。"),
    "semantic_model": (
        "The model for search by meaning: see `memvet embed`.",
        "语义搜索所用的模型：见 `memvet embed`。",
    ),
    "sync_remote": (
        "The private git remote that your machines share: see `memvet sync`.",
        "你的各台机器共用的私有 git 远程仓库：见 `memvet sync`。",
    ),
    "sync_people": ("Whether records about people are sent to it too.", "是否把有关人物的记录也发送过去。"),
    "allowed": (
        "Other paths that evidence may come from: see `memvet allow`.",
        "还可以作为依据来源的路径：见 `memvet allow`。",
    ),
}

config = Group(
    "config",
    (
        "Read and change settings.\n\nThey are kept in config.toml in the home. `config get` explains each.",
        "查看和修改设置。\n\n设置保存在记忆库的 config.toml 中。`config get` 会逐项说明。",
    ),
    examples=["memvet config get", "memvet config set writeback confirm"],
    default="get",
)


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else "" if value is None else str(value)


def _show_settings(settings: dict[str, object]) -> None:
    for name, value in settings.items():
        say((name, "bold"), " = ", _as_text(value) or tr("(not set)", "（未设置）"))
        if name in _MEANINGS:
            say_beside("    ", (tr(*_MEANINGS[name]), "dim"))


def _changed(settings: Config, name: str) -> Reply:
    changed = {name: getattr(settings, name)}
    return Reply(changed, lambda: _show_settings(changed))


@config.subcommand(
    "Print one setting's value, or explain them all.",
    "输出一项设置的值，或逐项说明全部设置。",
    examples=["memvet config get", "memvet config get writeback"],
)
@click.argument("name", required=False, shell_complete=complete.words(*_NAMES))
def get(call: Call, name: str | None) -> Reply:
    settings = asdict(call.memory.config())
    if name is None:
        return Reply(settings, lambda: _show_settings(settings))
    value = settings[values.one_of(_NAMES)("NAME", name)]
    return Reply({name: value}, lambda: say(_as_text(value)))


@config.subcommand(
    "Change a setting. An empty value resets it.",
    "修改一项设置。值为空则恢复默认。",
    examples=["memvet config set language zh", 'memvet config set language ""'],
)
@click.argument("name", shell_complete=complete.words(*_NAMES))
@click.argument("value")
def set_(call: Call, name: str, value: str) -> Reply:
    return _changed(call.memory.configure(values.one_of(_NAMES)("NAME", name), value), name)


@command(
    "Let agents cite the files under a path.\n\nWithout this, evidence may come only from the project's own folder.",
    "允许智能体引用某个路径下的文件。\n\n否则，依据只能来自项目自己的文件夹。",
    examples=["memvet allow ~/notes", "memvet allow ~/notes --remove"],
)
@click.argument("path", type=click.Path(readable=False))
@option("--remove", is_flag=True, help=("Stop allowing it.", "取消允许。"))
def allow(call: Call, path: str, remove: bool) -> Reply:
    return _changed(call.memory.allow(path, allowed=not remove), "allowed")


@command(
    "Switch on search by meaning.\n\n"
    "It downloads a model and makes the vectors, so that paraphrases and the other language match too. "
    "It needs the `semantic` extra. No other command downloads a model.",
    "开启按语义搜索。\n\n下载模型并生成向量，这样换一种说法或换一种语言也能搜到。需要安装 semantic 组件。"
    "其他命令都不会下载模型。",
    examples=["memvet embed", "memvet embed --rebuild"],
)
@option("--model", metavar="NAME_OR_FOLDER", help=("Use this model.", "使用这个模型。"))
@option("--rebuild", is_flag=True, help=("Make every vector again.", "重新生成全部向量。"))
def embed(call: Call, model: str | None, rebuild: bool) -> Reply:
    done = call.memory.embed(model, rebuild=rebuild)
    english = f"Search by meaning is on, with {done.model}. Vectors made: {done.embedded}."
    return Reply(
        done,
        lambda: say(tr(english, f"已开启语义搜索，模型为 {done.model}。生成了 {done.embedded} 个向量。")),
    )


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
