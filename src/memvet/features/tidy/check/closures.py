"""Which projects have closed, and which entries belong to one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memvet.features.tidy.read.acceptance import of_name
from memvet.features.tidy.read.index import Entry
from memvet.features.tidy.read.project_names import NOUN, PROPER, ZH_NOUN, project_in
from memvet.features.tidy.read.prose import cut, plain, regex, sentences
from memvet.features.tidy.read.sources import Source, Statement
from memvet.features.tidy.sort.signs import is_hedged
from memvet.language.dates import find_dates
from memvet.language.fold import fold
from memvet.language.patterns import narrow

_CLOSED = (
    r"\b(?:closed|ended|finished|completed?|concluded|cancell?ed|terminated|wrapped up|wound (?:up|down)|shut down"
    r"|archived|no longer (?:active|running)|(?:is|was) (?:over|done)|close-?out|closure)\b"
    r"(?=\W*$|\W{0,2} ?(?:\(|\d(?!\d* (?-i:[a-z]))|(?:on|in|as|at|and|with|after|last|since"
    r"|by|out|down|report|notes?|summary)\b|(?-i:[A-Z][a-z]+ \d))|[,;:])"
    r"|(?:结项|结束|关闭|完结|终止|收尾|结案|完工|验收|(?:已经?|[并月日底])(?:交付|完成|取消|归档))+"
    r"(?=[了啦并于\d]|通过|合格|完[毕成]|交付|归档|报告|总结|\W|$)"
)
# "We closed Orion on 2 March", to be read as "Orion closed on 2 March".
_BY_US = (
    r"^\W*(?:we|i|the team) (?:have |has |\w+ly )?(?P<did>closed|ended|finished|completed|cancell?ed|wrapped up)"
    r" (?P<what>[\w -]{1,60}?)(?P<when> (?:on|in|last) .*|\W*)$",
    r"^(?:我们?|团队|公司)(?P<when>已?(?:于[\d 年月日/.-]{2,16})?(?:正式)?)(?P<did>关闭|结束|终止)了?"
    r"(?P<what>[^,。;]{1,16})\W*$",
)
_NOT_YET = (
    r"\b(?:not|never|will|when|once|if|until|after|before|unless|to be|expected|planned|due to|nearly|almost|reopen\w*"
    r"|phase|stage|milestone|sprint|tickets?|issues?|tasks?)\b|n't|[未没将待若]|如果|预计|计划|阶段|重启"
    r"|(?:结项|结束|关闭|完结|验收|完工)[之以]?[后前时]"
)
_OPEN_AGAIN = r"(?<!be )\b(?:reopened|resumed)\b|[已又]重启|\b(?:is|are) closed (?:on|at|in) \D*$"
_ALONE = (
    rf"^\W*({PROPER}):? (?:(?:was|is|has|has been|officially|formally|status|\w+ed and) )*$"
    r"|^\W*([\u4e00-\u9fff]{2,8}?) ?(?:: ?已?|已经?)(?:于[\d 年月日/.-]{2,16})?(?:正式)?$"
)
_THIS_PROJECT = rf"(?:^\W*(?:(?:the|this) )?|\band the )(?:{NOUN})\b|^\W*[本该]?(?:{ZH_NOUN})"
_A_PROJECT = rf"\b(?:{NOUN})\b|{ZH_NOUN}"
_GLUE = (
    r"\b(?:is|was|has|been|now|\w+ly|status|for|with|delivered|accepted|and|on)\b|\([^()]*\)|(?-i:\b[A-Z]\w*)"
    r"|已经?|[于在年月日底初并]|[今昨前]天|[上本]个?[周月]|正式|顺利|全部|状态|交付|通过|\d|\W"
)
_LIST_OF_CLOSED = (
    r"(?:closed|completed|finished|archived|past) projects|已(?:结项|结束|完成|关闭|归档)的?项目"
)
_LISTED = rf"^({PROPER}|[\u4e00-\u9fff]{{2,10}}) ?(?:$|[(:—–-])"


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
        self._by_name: dict[tuple[str, ...], Closure] = {}
        for closure in sorted(closures, key=lambda each: not each.is_called_a_project):
            pieces = _pieces(closure.name)
            # One letter is a name only beside the word for project.
            forms = (
                [pieces]
                if len("".join(pieces)) > 1
                else [("project", *pieces), (*pieces, "项", "目"), ("项", "目", *pieces)]
            )
            for form in forms:
                self._by_name.setdefault(form, closure)
        self._sizes = sorted({len(name) for name in self._by_name if name}, reverse=True)

    def about(self, text: str) -> Closure | None:
        pieces = _pieces(text) if self._sizes else ()
        found = (
            self._by_name.get(pieces[at : at + size]) for size in self._sizes for at in range(len(pieces))
        )
        return next((each for each in found if each and _is_named(each, text)), None)


def in_index(entries: Sequence[Entry], today: str) -> Iterator[Closure]:
    for entry in entries:
        for sentence in sentences(entry.text):
            if closed := _in_sentence(sentence, entry.project, today):
                yield closed._replace(line=entry.line)
    first_lines = {heading: entry.line for entry in reversed(entries) for heading in entry.headings}
    for heading, line in first_lines.items():
        said, is_a_step = of_name(heading), regex(r"\b(?:phase|stage|step|sprint)\b|阶段").search(heading)
        if said.status == "closed" and not is_a_step and (name := project_in(heading)):
            yield Closure(name, said.dated, line=line)


def in_source(source: Source, today: str) -> Iterator[Closure]:
    topic = (
        source.acceptance.project
        or project_in(source.title)
        or project_in(source.path.stem.replace("-", " "))
    )
    for each in source.statements:
        said, heading = each.acceptance, "".join(each.headings[-1:])
        if said.status == "draft":
            continue
        if closed := _in_sentence(each.text, topic, today, heading):
            yield closed._replace(statement=each)
        elif regex(_LIST_OF_CLOSED).fullmatch(heading) and (item := regex(_LISTED).search(narrow(each.text))):
            yield Closure(project_in(item[1]) or item[1], statement=each)
        elif said.status == "closed" and (said.until or "") <= today:
            project = _marked_closed(each, topic)
            if name := project or ("" if each.quote[0] == "|" else heading):
                yield Closure(name, said.until, bool(project), each)


def _marked_closed(statement: Statement, topic: str | None) -> str | None:
    """The project of a line that is marked closed, by its own cell, its section or its file."""
    source, heading = statement.source, "".join(statement.headings[-1:])
    is_project = regex(r"project|项目").search(" ".join((source.name, *statement.headings, statement.quote)))
    if statement.acceptance.project:
        return project_in(statement.acceptance.project) or statement.acceptance.project
    if source.acceptance.status == "closed":
        return topic or (source.title or source.path.stem if is_project else None)
    if statement.quote.startswith("|"):
        return project_in(statement.text) or (regex("[:：]").split(statement.text)[0] if is_project else None)
    return project_in(heading) or (regex(r" ?[(（]").split(heading)[0] if is_project else None)


def _in_sentence(sentence: str, topic: str | None, today: str, heading: str = "") -> Closure | None:
    """`topic` is the project that its document is about."""
    text = narrow(plain(sentence))
    if by_us := regex(_BY_US[0]).search(text) or regex(_BY_US[1]).search(text):
        text = f"{by_us['what']} {by_us['did']} {by_us['when'].lstrip()}"
    if not regex(_CLOSED).search(text) or is_hedged(text) or regex(_OPEN_AGAIN).search(text):
        return None
    day = next((span.last.isoformat() for span in reversed(find_dates(text))), None)
    named = None
    for clause in cut(text, r"[,;](?! ?\d{4})\s*") if (day or "") <= today else ():
        verb = regex(_CLOSED).search(clause)
        subject = clause[: verb.start()] if verb else clause
        named = project_in(subject) or _undertaking(clause) or named
        # In Chinese, "after it closes" is told by what follows the verb.
        if not verb or regex(_NOT_YET).search(clause[: verb.end() + (0 if verb[0].isascii() else 2)]):
            continue
        is_this, alone = regex(_THIS_PROJECT).search(subject), regex(_ALONE).search(subject)
        is_firm = verb[0].lower() in ("closed", "wrapped up", "ended", "shut down") and (
            day or ":" in subject
        )
        bare = alone[alone.lastindex or 0] if alone else heading if is_this or not subject.strip() else None
        project = named or (topic if is_this else bare if alone and is_firm else None)
        if (name := project or bare) and not _is_a_part(subject, name):
            return Closure(name, day, bool(project))
    return None


def _undertaking(clause: str) -> str | None:
    """What can wrap up was a project, whatever it is called: "the Maple Street renovation"."""
    match = regex(rf"^the ({PROPER} [a-z]+) (?:has |was )?(?:wrapped up|concluded|completed|ended)").search(
        clause
    )
    return match[1] if match else None


def _is_a_part(subject: str, name: str) -> bool:
    """In "the Atlas project report is finished", it is the report that is."""
    *before, last = regex(_A_PROJECT).split(subject)
    return bool(before and regex(_GLUE).sub("", last.replace(name, "")).strip())


def _is_named(closure: Closure, text: str) -> bool:
    """A project may be called by an ordinary word: Harbour is not every harbour."""
    name = closure.name
    if not closure.is_called_a_project:
        label = fold(plain(text)).partition(":")[0] if closure.statement else None
        return fold(name) in (fold(project_in(text) or ""), label)
    is_word = name.isascii() and name.isalpha()
    as_name = name.capitalize() in text or name.upper() in text or (name in text and not name.islower())
    return not is_word or as_name or bool(regex(NOUN).search(text))


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(regex(r"[a-z0-9]+|[^\x00-\x7f]").findall(fold(text)))
