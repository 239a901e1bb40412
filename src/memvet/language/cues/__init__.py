"""What a prompt signals: a request to write, something worth weighing, or a role to load.

`speech` finds the sentences that the owner says in their own voice. `requests` reads each: `keeping` and
`changing` know the cues, `wording` what stands around them, and `reach` how far they go. `hints` and `roles`
read the same sentences.
"""

from typing import Literal

from memvet.language.cues.hints import is_hint
from memvet.language.cues.requests import requests_in
from memvet.language.cues.roles import role_named
from memvet.language.cues.speech import owner_text, sentences
from memvet.language.cues.wording import DECLINED
from memvet.language.patterns import regex

__all__ = ["cue", "owner_text", "role_named"]


def cue(text: str) -> Literal["request", "hint"] | None:
    said = sentences(text)
    if requests_in(said):
        return "request"
    if any(map(is_hint, said)) and not any(regex(DECLINED).search(sentence.own) for sentence in said):
        return "hint"
    return None
