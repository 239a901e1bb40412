"""click's own help and errors, in the owner's language."""

import click

from memvet.text.secrets import mask

Formatter = click.HelpFormatter


def translate_click() -> None:
    pass


def message(error: click.UsageError) -> str:
    return mask(error.format_message()[:1000])
