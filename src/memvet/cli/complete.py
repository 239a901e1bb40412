"""What the shell offers for an id, a kind or a project."""

from collections.abc import Callable

import click
from click.shell_completion import CompletionItem

from memvet.handles import peek
from memvet.language.fold import one_line
from memvet.model.kinds import KINDS

Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def words(*choices: str) -> Completer:
    return lambda ctx, parameter, typed: [CompletionItem(word) for word in choices if word.startswith(typed)]


def _stored(*sorts: str) -> Completer:
    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
        offers = (offer for what in sorts for offer in peek.completions(what, typed))
        return [CompletionItem(value, help=one_line(about, 60)) for value, about in offers]

    return complete


kinds = words(*KINDS)
record_ids = _stored("records")
card_ids = _stored("cards")
any_ids = _stored("cards", "records")
receipt_ids = _stored("receipts")
projects = _stored("projects")
