"""click's own help and errors, in the owner's language."""

from collections.abc import Iterable

import click

from memvet.cli.wrapping import cell_len, padded, wrap
from memvet.language.messages import tr
from memvet.language.secrets import mask

_CHINESE = {
    "Options": "选项",
    "Commands": "命令",
    "required": "必填",
    "default: {default}": "默认：{default}",
    "Missing argument": "缺少参数",
    "Missing option": "缺少选项",
    "Missing command.": "缺少命令。",
    "No such option {name!r}.": "没有 {name!r} 这个选项。",
    "No such command {name!r}.": "没有 {name!r} 这个命令。",
    "Did you mean {possibility}?": "是想用 {possibility} 吗？",
    "Option {name!r} does not take a value.": "选项 {name!r} 不接受取值。",
    "Option {name!r} requires an argument.": "选项 {name!r} 需要一个值。",
    "Invalid value: {message}": "取值无效：{message}",
    "Invalid value for {param_hint}: {message}": "{param_hint} 的取值无效：{message}",
    "Choose from:\n\t{choices}": "可选值：\n\t{choices}",
    "{value!r} is not {choice}.": "{value!r} 不在可选值之中：{choices}。",
    "{value!r} is not a valid {number_type}.": "{value!r} 不是有效的数字。",
    "{value} is not in the range {range}.": "{value} 不在 {range} 的范围内。",
}


def _gettext(english: str) -> str:
    return tr(english, _CHINESE.get(english, english))


def _ngettext(one: str, many: str, number: int) -> str:
    english = one if number == 1 else many
    if one.startswith("Got unexpected extra argument"):
        return tr(
            english + ". Put quotes around a text that has spaces.",
            "多出了参数（{args}）。含空格的文字请加上引号。",
        )
    return tr(english, _CHINESE.get(one, english))


def translate_click() -> None:
    # click looks its messages up in a compiled catalogue chosen by the process's locale alone,
    # which knows nothing of the `language` setting.
    for module in (click.core, click.exceptions, click.formatting, click.parser, click.types):
        vars(module).update(_=_gettext, ngettext=_ngettext)


def message(error: click.UsageError) -> str:
    return mask(error.format_message()[:1000])


class Formatter(click.HelpFormatter):
    """click counts characters where a terminal counts cells, and breaks lines only at spaces."""

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, tr("Usage: ", "用法："))

    def write_heading(self, heading: str) -> None:
        self.write(" " * self.current_indent + heading + tr(":\n", "：\n"))

    def write_text(self, text: str) -> None:
        for line in wrap(text, self.width - self.current_indent):
            self.write((" " * self.current_indent + line).rstrip() + "\n")

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 24, col_spacing: int = 2) -> None:
        rows = list(rows)
        column = (
            max((cell_len(term) for term, _ in rows if cell_len(term) <= col_max), default=0) + col_spacing
        )
        for term, meaning in rows:
            lines = wrap(meaning, self.width - self.current_indent - column)
            for number, line in enumerate(lines if cell_len(term) <= col_max else ["", *lines]):
                start = padded("" if number else term, column)
                self.write((" " * self.current_indent + start + line).rstrip() + "\n")
