"""What a prompt signals: a request to write, something worth weighing, or a role to load.

`speech` finds the owner's own sentences. `requests` reads the first of them, with the cues that `keeping` and
`changing` know. `hints` and `roles` read the same sentences.
"""

from collections.abc import Callable
from typing import Literal

from memvet.language.cues.hints import HINTED, lasting
from memvet.language.cues.requests import declines, requests_in
from memvet.language.cues.roles import role_named
from memvet.language.cues.speech import before_paste, sentences
from memvet.language.cues.wording import Request

__all__ = ["cue", "role_named"]


def cue(text: str, has_a_target: Callable[[Request], bool]) -> Literal["request", "hint"] | None:
    """An order to change something, or word that it is done, is a request only if it `has_a_target` in memory."""
    said = sentences(text)
    if any(each.needs_no_target or has_a_target(each) for each in requests_in(said)):
        return "request"
    return "hint" if lasting(before_paste(said)).score >= HINTED and not declines(said) else None
