"""Which projects have closed, and which entries belong to one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memvet.features.tidy.read.acceptance import of_name
from memvet.features.tidy.read.index import Entry
from memvet.features.tidy.read.prose import cut, dates_blanked, plain, regex, sentences
from memvet.features.tidy.read.sources import Source, Statement
from memvet.language.fold import fold
from memvet.language.patterns import narrow

_NOUN = r"\b(?:projects?|engagement|campaign|pilot)\b|项目|活动|试点"
_NAME = r"(?-i:[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2}|[\u4e00-\u9fff]{2,8}?)"
_CALLED = rf"(?:(?:the|our) )?(?:project:? ({_NAME})|({_NAME}|(?<=the )[a-z]+) ?(?:{_NOUN})|项目 ?(?-i:([A-Z][\w-]*)))"
_LISTED = r"closed projects|已(?:结项|结束)的?项目"
_NO_NAME = r"(?i)the|this|our|all|current|closed|past|memory|notes?|rules?|status|本.?|该.?|所有|当前|已.*"
_ENDED = r"(?:\w+ed and )?(?:closed(?: out)?|ended|finished|completed|cancelled|wrapped up)"
_WHEN = r"(?: (?:on|in|last) ?(?:\x02+(?: after .*)?|week|month))?(?: and .*)?\W*"
_A_SIGN = "ed|over|active|[结闭止完]"
_HAN_WHEN = r" ?已?经?[于在]? ?\x02* ?已?(?:正式)?"
# The whole clause must be the name and the verb, so that "the Atlas project report is finished" closes nothing.
_CLOSED = (
    rf"\W*(?P<what>.{{0,60}}?):? ?(?:(?:is|was|has|has been|\w+ly) )*"
    rf"(?:{_ENDED}(?: by {_NAME})?|is over|no longer active){_WHEN}",
    rf"\W*(?:we|i|{_NAME}) (?:have |has )?(?:closed(?: out)?|cancelled|wrapped up) (?P<what>.{{0,60}}?){_WHEN}",
    rf"\W*(?P<what>.{{0,20}}?){_HAN_WHEN}(?:..并)?(?:(?P<sure>结项)|结束|关闭|终止)了?\W*",
    rf"\W*(?P<what>.{{2,10}}项目)已{_HAN_WHEN}(?:完成|完工)(?:并?验收)?了?\W*",
    rf"\W*(?=.*[已了\x02])(?:我们)?{_HAN_WHEN}(?:关闭|终止|结束)了?(?P<what>.{{2,10}}项目)\W*",
)


class Closure(NamedTuple):
    name: str
    day: str | None = None
    is_called_a_project: bool = True  # "Orion is closed" does not say what Orion is
    # Where it is said, unless the ledger says it:
    statement: Statement | None = None
    line: int | None = None


class Closures:
    """Looks a text up by its words, so that many projects cost no more than one."""

    def __init__(self, closures: Iterable[Closure]) -> None:
        self._by_name = {
            _pieces(each.name): each for each in sorted(closures, key=lambda each: each.is_called_a_project)
        }
        self._sizes = sorted({len(name) for name in self._by_name if name}, reverse=True)

    def about(self, text: str) -> Closure | None:
        pieces = _pieces(text) if self._sizes else ()
        found = (
            self._by_name.get(pieces[at : at + size]) for size in self._sizes for at in range(len(pieces))
        )
        return next((each for each in found if each and _is_named(each, text)), None)


def project_in(text: str) -> str | None:
    """The project that the words name, if they call it one."""
    names = (match[match.lastindex or 0] for match in regex(_CALLED).finditer(narrow(plain(text[:300]))))
    return next((name for name in names if not regex(_NO_NAME).fullmatch(name)), None)


def in_index(entries: Sequence[Entry], today: str) -> Iterator[Closure]:
    for entry in entries:
        for sentence in sentences(entry.text[:2000]):
            if closed := _in_sentence(sentence, None, today):
                yield closed._replace(line=entry.line)
    first_lines = {heading: entry.line for entry in reversed(entries) for heading in entry.headings}
    for heading, line in first_lines.items():
        if (said := of_name(heading)).status == "closed" and (name := project_in(heading)):
            yield Closure(name, said.dated, line=line)


def in_source(source: Source, today: str) -> Iterator[Closure]:
    for each in source.statements:
        said = each.acceptance
        if regex(_LISTED).fullmatch(each.above) and each.is_item and said.status != "draft":
            yield Closure(project_in(each.text) or regex(r" ?[(（:：—]").split(each.text)[0], statement=each)
        if said.status == "draft" or not (said.status == "closed" or regex(_A_SIGN).search(each.text)):
            continue
        topic = (
            said.project or project_in(each.above) or project_in(source.title) or project_in(source.path.stem)
        )
        if closed := _in_sentence(each.text, topic or each.above, today):
            yield closed._replace(statement=each)
        elif said.status == "closed" and (said.until or "") <= today and (said.project or not each.text):
            name = project_in(topic or "") or topic or each.above
            yield Closure(name, said.until, bool(topic or regex(_NOUN).search(source.name)), each)


def _in_sentence(sentence: str, topic: str | None, today: str) -> Closure | None:
    """`topic` is what "the project" means in it."""
    text, spans = dates_blanked(plain(sentence))
    day = spans[-1].last.isoformat() if spans else None
    if (day or "") > today or regex(r"reopen|resum|重启").search(text):
        return None
    matches = (regex(each).fullmatch(clause) for clause in cut(text, r"[,;]\s*") for each in _CLOSED)
    for match in filter(None, matches):
        what = match["what"].strip()
        if regex(rf"(?:the |this |本|该)?(?:{_NOUN})").fullmatch(what) and topic:
            return Closure(project_in(topic) or regex(rf"^({_NAME}) [a-z].*").sub(r"\1", topic), day)
        if regex(_CALLED).fullmatch(what) and (name := project_in(what)):
            return Closure(name, day)
        if regex(_NAME).fullmatch(what) and not regex(rf"{_NOUN}|[未没将]").search(what):
            return Closure(what, day, bool(match.groupdict().get("sure") or (day and match[0].isascii())))
    return None


def _is_named(closure: Closure, text: str) -> bool:
    """A project may be called by an ordinary word: Harbour is not every harbour."""
    name = closure.name
    if fold(name) in (fold(project_in(text) or ""), fold(plain(text)).partition(":")[0]):
        return True
    is_a_name = not name.isascii() or not name.isalpha() or name[0].upper() + name[1:] in text
    return closure.is_called_a_project and len(name) > 1 and is_a_name


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(regex(r"[a-z0-9]+|[^\x00-\x7f]").findall(fold(text)))
