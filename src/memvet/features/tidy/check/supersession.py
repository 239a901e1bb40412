"""Whether one source says that it replaces another. Being newer decides nothing."""

from collections.abc import Iterable

from memvet.features.tidy.check.ranking import figures
from memvet.features.tidy.read.acceptance import of_name
from memvet.features.tidy.read.prose import regex
from memvet.features.tidy.read.sources import Source, Statement
from memvet.language.dates import find_dates
from memvet.language.fold import fold
from memvet.language.terms import search_terms

_FILLER = (
    r"\b(?:previous|earlier|old|versions?|polic(?:y|ies)|rules?|one|md|v?[\d.]+)\b"
    r"|此前|之前|[原旧]|版本?|政策|规定|制度|办法"
)


def replaced_whole(sources: list[Source], today: str) -> set[Source]:
    """A document that is replaced by name is gone whole, also where its successor is silent."""
    names = {
        name
        for source in sources
        if source.acceptance.status == "accepted" and (source.acceptance.effective or "") <= today
        for target in source.acceptance.replaces
        for name in set(map(_name, _files(target) or [target])) - _names(source)
    }
    return {source for source in sources if names & _names(source)}


def is_replaced(old: Statement, others: Iterable[Statement]) -> bool:
    return any(
        _means(target, new, old)
        for new in others
        if (new.source, new.acceptance) != (old.source, old.acceptance)
        for target in new.acceptance.replaces
    )


def _means(target: str, new: Statement, old: Statement) -> bool:
    """Whether `target`, the words after "this replaces", points to the old statement."""
    said, source = fold(target), old.source
    if files := _files(target):
        return fold(source.path.name) in files
    if _name(target) in _names(source) and source is not new.source:
        return True
    if new.acceptance.day and old.acceptance.day and old.acceptance.day > new.acceptance.day:
        return False
    if version := of_name(target).version:
        return version.removesuffix(".0") == (old.acceptance.version or "").removesuffix(".0")
    if number := regex(r"\b(?:adr|rfc)[ -]?0*(\d+)\b").search(said):
        return number[1] in regex(r"0*(\d+)").findall(f"{source.path.stem} {source.title}")
    if (spans := find_dates(target)) and (day := old.acceptance.day):
        return any(span.first.isoformat() <= day <= span.last.isoformat() for span in spans)
    # "The 30-day rule" names it by its figure, and "all earlier guidance" needs no name.
    if figures(target) & figures(old.text) or regex(r"^all (?:\w+ )?(?:earlier|previous|prior)\b").search(
        said
    ):
        return True
    # "The previous version" is one of the same document.
    named = set(search_terms(regex(_FILLER).sub(" ", said))) or set(
        search_terms(regex(_FILLER).sub(" ", _naming(new)))
    )
    return source is new.source or 2 * len(named & set(search_terms(_naming(old)))) >= max(len(named), 1)


def _naming(statement: Statement) -> str:
    return fold(f"{statement.source.title} {statement.source.path.stem.replace('-', ' ')}")


def _files(text: str) -> list[str]:
    return regex(r"[\w\u4e00-\u9fff.-]{1,80}\.(?:md|txt|rst|pdf|docx|xlsx|csv|html)\b").findall(fold(text))


def _name(text: str) -> str:
    return regex(r"\W|_").sub("", fold(text))


def _names(source: Source) -> set[str]:
    return {_name(each) for each in (source.path.name, source.path.stem, source.title) if each}
