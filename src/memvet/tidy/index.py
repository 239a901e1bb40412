"""The index as claims: its entries, and the parts of an entry that mixes two kinds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from memvet.folder.record_file import file_digest
from memvet.formats.drafting import titled
from memvet.formats.markdown import Entry, Split, heading_of, split
from memvet.formats.tidied import OURS, SECTIONS, is_ours, without_note
from memvet.model import limits
from memvet.store.reading import decode, read_bytes
from memvet.text.dates import find_dates
from memvet.text.language import language_of
from memvet.text.patterns import narrow
from memvet.text.secrets import find_secret, mask
from memvet.text.tokens import tokens
from memvet.tidy.projects import name_in
from memvet.tidy.sentences import cut, plain, regex, row_text, sentences, table_rows, trimmed

_STAMP = r"\W{0,3}(?:(?:last )?updated|最[后近]更新|更新[于日时][期间]?)\W.{0,40}"
_GENERIC = (
    r"\W*(?:(?:current|general|other|key|important|standing|user|my|open|misc\w*|long-term) )?"
    r"(?:rules?|notes?|preferences?|memory|facts?|ideas?|tasks?|progress|misc\w*|general|other|index|projects?)?\W*"
    r"|(?:当前|其他|用户|长期|个人)?(?:规则|笔记|偏好|记忆|备注|想法|任务|进度|其他|杂项|项目)"
)
_LEANS_BACK = (
    r"\W{0,3}(?:(?:it|its|this(?! (?:week|month|sprint))|that|these|they"
    r"|he|she|but|so|otherwise|because|which|except|unless|or|then|why"
    r"|how to apply|reason|see|source|done|completed|finished|suggested by|not|nobody|no one|just an?|only)\b"
    r"|[它这其否因所即除或]|然后|再|原因|[详参]?见|来源|已经?(?:于.{1,16})?(?:完成|结束)\W*$|[尚还暂]?[未没]|待|仅|只是)"
)
_BETWEEN_CLAUSES = (
    r",(?! ?\d)\s*| [—–] |——"
    r"|(?<=\w) (?=(?:and|but) (?:the|we|i|our|my|(?:is |am )?(?:currently|working on)|(?-i:[A-Z]\w*)) )"
)
_LEANS_ON = (
    r"^\W{0,3}(?:if|when|whenever|after|before|once|for|until|from"
    r"|on|in|since|as)\b|^(?:如果|若|当(?!前)|对于)|[时后前起话]\W*$"
)


@dataclass(frozen=True)
class Claim:
    entry: Entry
    text: str
    body: str = ""
    headings: tuple[str, ...] = ()
    secret: str | None = None
    record_id: str | None = None  # what an earlier tidy made of it
    section: str | None = None  # and where it put it

    @property
    def line(self) -> int:
        return self.entry.first

    @cached_property
    def project(self) -> str | None:
        """The project that it stands under."""
        return next(filter(None, map(name_in, reversed(self.headings))), None)

    @property
    def topic(self) -> str:
        """The headings that say what it is about."""
        return " / ".join(each for each in self.headings if not regex(_GENERIC).fullmatch(each))


@dataclass(frozen=True)
class Index:
    path: Path
    data: bytes
    text: str

    @classmethod
    def read(cls, path: Path) -> "Index":
        data = read_bytes(path, limits.SOURCE_FILE)
        return cls(path, data, decode(data, path))

    @cached_property
    def digest(self) -> str:
        return file_digest(self.data)

    @cached_property
    def parsed(self) -> Split:
        return split(self.text)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.rstrip("\n").split("\n")

    @cached_property
    def language(self) -> str:
        return language_of(
            re.sub(r"`[^`\n]*`|\]\([^()\n]*\)|<!--[^\n>]*>|[\w/.-]{1,200}\.md\b", "", self.text)
        )

    @cached_property
    def title(self) -> str | None:
        """The one top heading, if the file opens with it."""
        tops = [
            loose.line
            for loose in self.parsed.loose
            if (heading_of(self.lines[loose.line - 1]) or [0])[0] == 1
        ]
        opens = len(tops) == 1 and all(entry.first > tops[0] for entry in self.parsed.entries[:1])
        heading = heading_of(self.lines[tops[0] - 1]) if opens else None
        return heading[1] if heading else None

    @cached_property
    def stamp(self) -> str | None:
        """The day on which the file says that it was last updated."""
        return next(filter(None, map(_stamp, self.parsed.entries)), None)

    @cached_property
    def claims(self) -> list[Claim]:
        is_tidied = OURS in self.text
        return [self._claim(each, is_tidied) for each in self.parsed.entries if _is_claim(each)]

    def _claim(self, entry: Entry, is_tidied: bool) -> Claim:
        headings = entry.headings[entry.headings[:1] == (self.title,) :]
        section = next(
            (key for key, names in SECTIONS.items() if headings[:1] and headings[0] in names), None
        )
        if not is_tidied:
            section = None
        text, record_id = without_note(entry) if section else (entry.text, None)
        return Claim(
            entry,
            mask(text),
            mask(entry.nested),
            tuple(mask(plain(each)) for each in headings[bool(section) and section != "history" :]),
            find_secret("\n".join(entry.raw)),
            record_id,
            section,
        )


def is_import(entry: Entry) -> bool:
    """`@path` makes a host load another file, so it stays where it is."""
    return bool(re.fullmatch(r"@\S+(?: @\S+)*", entry.text)) and not entry.nested


def _stamp(entry: Entry) -> str | None:
    text = narrow(entry.text).strip("_* ")
    is_stamp = entry.form != "bullet" and not entry.nested and regex(_STAMP).fullmatch(text)
    return next((span.last.isoformat() for span in find_dates(text)), None) if is_stamp else None


def _is_claim(entry: Entry) -> bool:
    return not (is_ours(entry) or is_import(entry) or _stamp(entry))


def parts(claim: Claim, sign: Callable[[str], object]) -> list[Claim]:
    """Its sentences, and clauses whose `sign` differs. Each part's text keeps what joined it to the next."""
    if (
        claim.secret
        or claim.record_id
        or claim.entry.form == "block"
        or claim.text.startswith(("[x]", "[X]", "~~"))
    ):
        return [claim]
    whole = _joined(sentences(claim.text), lambda before, after: True)
    texts = [each for sentence in whole for each in _clauses(sentence, sign)]
    return [
        replace(claim, text=text, body=claim.body if at == len(texts) else "")
        for at, text in enumerate(texts, 1)
    ]


def _clauses(sentence: str, sign: Callable[[str], object]) -> list[str]:
    def apart(before: str, after: str) -> bool:
        ours, theirs = sign(trimmed(before)), sign(trimmed(after))
        is_led = regex(_LEANS_ON).search(narrow(before)) and not re.search("[,，].*[,，]", before)
        # What has no sign of its own is often a label, or the setting of what follows.
        is_label = not ours and (theirs == "preference" or not before.strip().endswith((",", "，")))
        return bool(theirs) and ours != theirs and not is_led and not is_label

    pieces = cut(sentence, _BETWEEN_CLAUSES)
    return _joined(pieces, apart) if len(pieces) <= 12 else [sentence]


def _joined(pieces: list[str], apart: Callable[[str, str], bool]) -> list[str]:
    """A piece that makes no sense alone stays with the one before it."""
    found = pieces[:1]
    for piece in pieces[1:]:
        stands = _says_something(piece) and not regex(_LEANS_BACK).match(narrow(trimmed(piece)))
        if stands and _says_something(found[-1][:200]) and apart(found[-1], piece):
            found.append(piece)
        else:
            found[-1] += piece
    return found


def _says_something(text: str) -> bool:
    return len(tokens(text)) >= (3 if language_of(text) == "zh" else 2)


def items(claim: Claim) -> Iterator[Claim]:
    """The rows of a table, or the flat list under a label, each as a claim. Nothing for anything else."""
    lines = [line for line in claim.body.split("\n") if line.strip()]
    rows = [row_text(row) for _, row in table_rows(lines)]
    if claim.secret or claim.record_id or len(claim.text) > 80:
        return
    if rows and len(rows) == len(lines) - 2:
        texts = rows
    elif all(line.startswith(("- ", "* ", "+ ")) for line in lines):
        texts = [line[2:].strip() for line in lines]
    else:
        return
    label = "" if claim.entry.form == "block" else plain(claim.text).rstrip(":：.。")
    yield from (replace(claim, text=titled(label, text), body="") for text in texts if text)
