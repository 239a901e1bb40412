"""A prompt as sentences, with what the owner only quotes hidden."""

import re
from itertools import pairwise

from memvet.frozen import frozen
from memvet.language.fold import unix_lines
from memvet.language.patterns import narrow, regex

HIDDEN = "\x00"
ITEM = r"(?:[-*•+]|\d\d?[.)])[ \t]+|\d\d?、"
_LONGEST = 65_536

_FENCED = r"(?s)(`{3,}+|~{3,}+|\"\"\"|\'\'\').*?(?:\1|\Z)|<!--.*?(?:-->|\Z)"
_QUOTED = (
    r"(?s)`[^`\n]*+`|\"[^\"]*+\"|(?<!\d)\"[^\"]*+\Z|(?<![\w'])'(?:[^'\n]|(?<=\w)'(?=\w)){1,500}+'"
    r"|(?m:^[ \t]{0,3}>.*?$|^(?: {4}|\t)(?![ \t]*+(?:[-*]|\d\d?[.)]) ).*?$)"
)
_WIDE_QUOTED = r"“[^”]*+”?|「[^」]*+」?|『[^』]*+』?|《[^》\n]{0,80}+》|‘(?:[^'\n]|'(?=[a-z])){0,500}+'?"
# A stop after an initial, a title or a list's number ends nothing, and a line that ends in a comma goes on.
_END = (
    r"(?m)(?:(?<![.!?])(?<!\.[a-z])(?<!\b[md]r)(?<!\bmrs)(?<!\b[mv]s)(?<!\betc)(?<!^\d)(?<!^\d\d)\.(?=\s)"
    r"|(?<![!?])[!?]++(?![\w=(])|。+|(?<![,;、])\n)\s*+"
)
_QUESTION = (
    r"\?[!)\s]*$|^(?:(?:do|did|does|didn't|can|could|would|will|have|are|should|shall) (?:you|we|i)\b"
    r"|(?:what|why|how|who|where|which)(?:'s| (?:is|are|do|does|did|was|should|would|can))\b|is (?:it|that|this|there)\b)"
)
_ZH_QUESTION = (
    r"(?:吗|(?<![这那怎多要])么|呢|是谁|在哪里?|了没有?|[对是]吧)[。!\s]*$"
    r"|(?<![管论查认])(.)[不没]\1(?![^,。]*[都也])"
)
# A line that ends in a colon, a ruled line, or a tag: whatever follows may be pasted.
_LEAD_IN = r"(?m):\s*\n|^(?:-{3}|={3})|<[a-z][\w-]*[^<>]{0,200}>"


@frozen
class Sentence:
    """`own` matches `text` character for character, with narrow forms and with others' words hidden."""

    text: str
    own: str

    def __getitem__(self, part: slice) -> "Sentence":
        return Sentence(self.text[part], self.own[part])

    def __add__(self, other: "Sentence") -> "Sentence":
        return Sentence(self.text + other.text, self.own + other.own)

    def stripped(self, marks: str = " \t\n") -> "Sentence":
        """A full stop stays at the start, where it belongs to a name such as .env."""
        return self[
            len(self.own) - len(self.own.lstrip(marks.replace(".", ""))) : len(self.own.rstrip(marks))
        ]

    @property
    def is_question(self) -> bool:
        own = self.own.strip()
        return bool(
            regex(_QUESTION).search(own) or (not own.isascii() and regex(_ZH_QUESTION).search(own[-40:]))
        )


def sentences(prompt: str) -> list[Sentence]:
    """Each keeps the white space after it, so that neighbours can be joined again."""
    whole = unix_lines(prompt.strip())
    text = whole[:_LONGEST]
    said = Sentence(text, _own_voice(narrow(text)))
    ends = [0, *(end.end() for end in regex(_END).finditer(said.own))]
    # What was cut at the limit is not a whole sentence.
    ends += [len(text)] if ends[-1] < len(text) == len(whole) else []
    return [said[start:end] for start, end in pairwise(ends)]


def before_paste(said: list[Sentence]) -> list[Sentence]:
    """The sentences as far as the first lead-in to pasted text."""
    leads = (at for at, sentence in enumerate(said, 1) if regex(_LEAD_IN).search(sentence.own))
    return said[: next(leads, len(said))]


def _hide(match: re.Match[str]) -> str:
    return HIDDEN * len(match[0])


def _own_voice(text: str) -> str:
    text = regex(_FENCED).sub(_hide, text)
    return regex(_QUOTED).sub(_hide, text if text.isascii() else regex(_WIDE_QUOTED).sub(_hide, text))
