"""Markdown as plain sentences and table rows."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from memvet.features.transfer.drafting import titled
from memvet.language import patterns
from memvet.language.dates import Span, find_dates
from memvet.language.messages import language_of
from memvet.language.negation import is_negated
from memvet.language.patterns import narrow
from memvet.sources.blocks import fence_end

LINK = re.compile(r"!?\[([^\[\]\n]{0,300})\]\(<?([^()<>\n]{1,400})>?\)")
_SPANS = re.compile(r"`[^`]{1,300}`|[(（\[《“「][^()（）\[\]《》“”「」]{0,300}[)）\]》”」]")
_STOP = r"。\s*|(?<=[^\x00-\x7f])[!?]\s*|[.!?]\s+(?-i:(?![a-z]))"
_ABBREVIATION = r"(?:\b(?:e\.g|i\.e|etc|vs|mrs?|ms|dr|no|inc|ltd|approx|[a-z]|jan|feb|aug|sept?|oct|nov|dec)|&amp|^\W*\d+)$"
_NUMBER_COLUMN = r"#|no\.?|id|序号|编号"
_SOURCE_COLUMN = r"sources?|ref(?:erence)?s?|see|来源|出处|依据"
_OLD_COLUMN = r"(?:old|previous)(?: \w+)?|before|[原旧].{0,2}|(?:调整|修改)前"
_VALUE_COLUMN = r"new(?: \w+)?|value|rules?|details?|description|新.{0,2}|调整后|值|规[则定]|标准|内容|说明|"
_ASIDE = (
    r" ?[(（][^()（）]{0,80}?(?:\.[a-z]{2,4}\b|\d{4}[-/年]|\b(?:sources?|see|previously|was)\b|来源|原为)"
    r"[^()（）]{0,80}[)）]"
)
_CHANGED = r"调整|[修更]?改|变更|缩短|延长|提高|降低|[上下]调|迁移|[切更]?换|升级"
_GIVEN_UP = (
    r"\bfrom \D?\d[^,;]{0,20}? (?=to \D?\d)"
    r"| from \D?\d+(?:[.,]\d+)*%?(?: [a-z]+)?(?=\W*$)"
    rf"|\d+ ?[^\s\d，。；]{{0,3}}?(?=(?:{_CHANGED})[为至到成])"
    rf"|[由从][^，。；由从]{{1,20}}?(?=(?:{_CHANGED})[为至到成])"
    r"|\D?\d[\d.,]* ?[^\s\d]{0,8} ?(?:→|->)(?= ?\D?\d)"
)


@cache
def regex(pattern: str) -> re.Pattern[str]:
    r"""As `patterns.regex`, but `\W` is punctuation and space alone: not Chinese, nor a blanked-out date."""
    return patterns.regex(pattern.replace(r"\W", r"(?u:[^\w\x02])"))


def dates_blanked(text: str) -> tuple[str, list[Span]]:
    r"""Narrowed, with `\x02` for each character of a date, so that a pattern need not spell dates."""
    text, spans = narrow(text), find_dates(text)
    for span in spans:
        text = text[: span.start] + "\2" * (span.end - span.start) + text[span.end :]
    return text, spans


def plain(text: str) -> str:
    """Without emphasis, and with each link as its words."""
    return LINK.sub(r"\1", text).replace("**", "").replace("~~", "").strip()


def cut(text: str, pattern: str) -> list[str]:
    """The text in pieces that each end with a match. Code, brackets and quotations are never cut."""
    covered = narrow(_SPANS.sub(lambda span: "\1" * len(span[0]), text))
    ends = [
        mark.end()
        for mark in regex(pattern).finditer(covered)
        if mark[0][0] != "."
        or not regex(_ABBREVIATION).search(covered[max(mark.start() - 8, 0) : mark.start()])
    ]
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)]) if text[start:end]]


def sentences(text: str, at_semicolons: bool = True) -> list[str]:
    return cut(text, rf";\s*|{_STOP}" if at_semicolons else _STOP)


def essence(text: str) -> str:
    """What it says holds now: without a pointer or a date in brackets, or the old value beside the new."""
    text = regex(_ASIDE).sub("", text)
    is_a_change = regex(
        rf"\b(?:chang|reduc|rais|ris|cut|shorten|extend|increas|lower)|{_CHANGED}|→|->"
    ).search(text)
    return regex(_GIVEN_UP).sub("", text) if is_a_change else text


def turns_round(above: str) -> bool:
    """Whether a heading or a lead-in may make a prohibition of what is listed below it."""
    return is_negated(above) or bool(
        regex(r"\b(?:wrong|bad|don'ts|anti-?patterns?)\b|错误|反例|红线|[❌🚫]").search(above)
    )


def trimmed(text: str) -> str:
    """A piece of a sentence, without what joined it to its neighbours."""
    text = text.strip().rstrip(",，;；:：、—– ")
    return regex(r"^(?:(?:and|but|also|plus|meanwhile),? |另外[，,]?|此外[，,]?|但是?|而且)+(?=.)").sub(
        "", text
    )


def _cells(line: str) -> list[str]:
    return [plain(cell) for cell in re.split(r"(?<!\\)\|", line.strip().strip("|"))]


def outside_fences(lines: list[str]) -> Iterator[tuple[int, str]]:
    at = 0
    while at < len(lines):
        if not (end := fence_end(lines, at)):
            yield at, lines[at]
        at = end or at + 1


def table_rows(lines: list[str]) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Each row's index, and its cells with their columns' headings."""
    headings: list[str] = []
    for at, line in outside_fences(lines):
        if "|" not in line:
            headings = []
        elif not line.strip(" |:-") and at:
            headings = _cells(lines[at - 1])
        elif headings:
            yield at, [pair for pair in zip(headings, _cells(line), strict=False) if pair[1].strip("-—")]


def row_text(row: Sequence[tuple[str, str]]) -> str:
    """A table's row as a statement: "Standard quote: validity 7 days (source terms.md)"."""
    said: list[str] = []
    asides = ""
    for name, cell in row:
        if regex(_SOURCE_COLUMN).fullmatch(name):
            asides += f" ({name.lower()} {cell})"
        elif regex(_OLD_COLUMN).fullmatch(name):
            asides += f" ({'was' if name.isascii() else '原为'} {cell})"
        elif not regex(_NUMBER_COLUMN).fullmatch(name):
            is_plain = not said or regex(_VALUE_COLUMN).fullmatch(name)
            said.append(cell if is_plain else f"{name.lower()} {cell}".strip())
    if len(said) < 2:
        return "".join(said) + asides
    return titled(said[0], ("，" if language_of(said[0]) == "zh" else ", ").join(said[1:])) + asides
