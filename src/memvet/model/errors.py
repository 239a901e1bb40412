"""Refusals and failures. A code is stable; a message names the cause and the next step."""

from collections.abc import Mapping, Sequence

from memvet.frozen import frozen
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.language.secrets import mask


@frozen
class Problem:
    code: str
    message: str


class MemvetError(Exception):
    """A refusal or a failure. `code` is that of the first of its `problems`."""

    def __init__(self, code: str, message: str, *more: Problem) -> None:
        super().__init__(code, message, *more)
        self.code = code
        self.problems = [Problem(code, message), *more]

    def __str__(self) -> str:
        return "\n".join(problem.message for problem in self.problems)


def refuse(problems: Sequence[Problem]) -> None:
    """Raise the problems, if there are any."""
    if problems:
        raise MemvetError(problems[0].code, problems[0].message, *problems[1:])


def all_of(by_field: Mapping[str, list[Problem]]) -> list[Problem]:
    return [problem for problems in by_field.values() for problem in problems]


def shown(value: object) -> str:
    """Someone's input as a message may repeat it: short, on one line and with no secret."""
    short = one_line(mask(str(value)[:500]), 80)
    return tr(f"'{short}'", f"“{short}”")


class BadSyntax(MemvetError):
    """Text that cannot be parsed, with the line at fault."""

    def __init__(self, code: str, message: str, line: int) -> None:
        super().__init__(code, message)
        self.line = line
