"""Which projects have closed, and which entries belong to one."""

from collections.abc import Iterable
from dataclasses import dataclass

from memvet.text.dates import find_dates
from memvet.text.fold import fold
from memvet.text.patterns import narrow
from memvet.tidy.sentences import cut, plain, regex
from memvet.tidy.sorting import is_hedged

_NOUN = r"project|engagement|campaign|pilot|programme|program|initiative|contract|account|rollout|trial"
_ZH_NOUN = "项目|活动|试点|工程|专项"
_CLOSED = (
    r"\b(?:closed|ended|finished|completed?|concluded|cancell?ed|terminated|wrapped up|wound (?:up|down)|shut down"
    r"|archived|no longer (?:active|running)|(?:is|was) (?:over|done)|close-?out|closure)\b"
    r"(?=\W*$|\W{0,2} ?(?:[(\d]|(?:on|in|as|at|and|with|after|last|since"
    r"|by|out|down|report|notes?|summary)\b|(?-i:[A-Z][a-z]+ \d))|[,;:])"
    r"|结项|结束|关闭|完结|终止|收尾|结案|完工|验收|(?:已经?|[并月日底])(?:交付|完成|取消|归档)"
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
_PROPER = r"(?-i:[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2})"
_NAMES = (
    rf"\bproject:? [\"“'`]?({_PROPER})",
    rf"({_PROPER})[\"”'`]?(?: [a-z-]+){{0,2}}? (?:{_NOUN})\b",
    # These end while their subject goes on, so the name is the whole phrase.
    rf"({_PROPER} (?:launch|migration|event|redesign|rebrand|promotion|tender))\b",
    r"^([\u4e00-\u9fff]{2,8}?(?:促销|大促|展会))(?=已|于| ?$)",
    r"项目 ?:? ?[“「]?((?-i:[A-Z])[\w-]*)",
    rf"(?:^|[ :“「《【(]|关于)((?:(?![ :“「《【(])[\w\u4e00-\u9fff-]){{1,12}}?)[”」》】]? ?(?:{_ZH_NOUN})",
    rf"^\W{{0,3}}({_PROPER})\W{{1,3}}(?:close-?out|closure|wrap-?up|retrospective)\b",
    rf"\bthe ([a-z-]+(?: [a-z-]+)?) (?:{_NOUN})\b",
)
_ALONE = (
    rf"^\W*({_PROPER}):? (?:(?:was|is|has|has been|officially|formally|status|\w+ed and) )*$"
    r"|^\W*([\u4e00-\u9fff]{2,8}?) ?(?:: ?已?|已经?)(?:于[\d 年月日/.-]{2,16})?(?:正式)?$"
)
_NO_NAME = (
    rf"\b(?:the|this|our|that|all|an?(?= )|{_NOUN}|status|name|notes?"
    r"|close-?out|closure|closed|completed?|finished|past|old|current"
    r"|active|archived?|clean-?up|audit|structure|setup|plans?|goals?|conventions?|guidelines?|context|info\w*|background"
    r"|layout|details?|history|management|standards?|decisions?|progress"
    r"|specific|limits?|constraints?|facts?|preferences?|rules?|memory|overview"
    r"|summary|report|list)\b ?|^(?:[本该此各]|这个|所有|以下|当前|历史|已.*)$"
)


@dataclass(frozen=True)
class Closure:
    name: str
    day: str | None = None
    where: object = None  # the statement or the line that says so; None if the ledger does
    is_named_project: bool = True  # "Orion is closed" does not say what Orion is


def name_in(text: str) -> str | None:
    """The project that the words name, if they call it one."""
    text = narrow(plain(text[:300]))
    for span in reversed(find_dates(text)):
        text = f"{text[: span.start]} {text[span.end :]}"
    names = (match[1] for pattern in _NAMES for match in regex(pattern).finditer(text))
    return next(filter(None, (regex(_NO_NAME).sub("", name).strip() for name in names)), None)


def closed_in(sentence: str, topic: str | None, today: str, heading: str = "") -> Closure | None:
    """What the sentence says has closed. `topic` is the project that its document is about."""
    text = narrow(plain(sentence))
    if by_us := regex(_BY_US[0]).search(text) or regex(_BY_US[1]).search(text):
        text = f"{by_us['what']} {by_us['did']} {by_us['when'].lstrip()}"
    if not regex(_CLOSED).search(text) or is_hedged(text):
        return None
    day = next((span.last.isoformat() for span in reversed(find_dates(text))), None)
    named = None
    for clause in cut(text, r"[,;](?! ?\d{4})\s*"):
        closing = regex(_CLOSED).search(clause)
        subject = clause[: closing.start()] if closing else clause
        named = name_in(subject) or named
        if not closing or regex(_NOT_YET).search(
            subject + closing[0] + clause[closing.end() :][:2] * (not closing[0].isascii())
        ):
            continue
        is_this = regex(rf"^\W*(?:(?:the|this) )?(?:{_NOUN})\b|^\W*[本该]?(?:{_ZH_NOUN})").search(subject)
        alone = regex(_ALONE).search(subject)
        is_firm = closing[0].lower() in ("closed", "wrapped up", "ended", "shut down") and (
            day or ":" in subject
        )
        bare = alone[alone.lastindex or 0] if alone else heading if is_this or not subject.strip() else None
        project = named or (topic if is_this else bare if alone and is_firm else None)
        name = project or bare
        # In "the Atlas project report is finished", it is the report that is.
        trailing = regex(rf"(?:\b(?:{_NOUN})\b|{_ZH_NOUN})(?!.*(?:\b(?:{_NOUN})\b|{_ZH_NOUN}))(.*)").search(
            subject
        )
        if name and (not day or day <= today) and not (trailing and _is_a_part(trailing[1], name)):
            return Closure(name, day, is_named_project=bool(project))
    return None


def listed_as_closed(text: str, heading: str) -> str | None:
    """The project that an item under "Closed projects" names."""
    is_list = regex(
        r"(?:closed|completed|finished|archived|past) projects|已(?:结项|结束|完成|关闭|归档)的?项目"
    )
    item = is_list.fullmatch(heading) and regex(
        rf"^({_PROPER}|[\u4e00-\u9fff]{{2,10}}) ?(?:$|[(:—–-])"
    ).search(narrow(text))
    return name_in(item[1]) or item[1] if item else None


def _is_a_part(words: str, name: str) -> bool:
    glue = (
        r"\b(?:is|was|has|been|now|\w+ly|status|for|with|delivered|accepted|and|on)\b|\([^()]*\)|(?-i:\b[A-Z]\w*)"
        r"|已经?|[于在年月日底初并]|正式|顺利|全部|状态|交付|通过|\d|\W"
    )
    return bool(regex(glue).sub("", words.replace(name, "")).strip())


class Closures:
    """Looks a text up by its words, so that many projects cost no more than one."""

    def __init__(self, closures: Iterable[Closure]) -> None:
        self._by_name: dict[tuple[str, ...], Closure] = {}
        for closure in sorted(closures, key=lambda each: not each.is_named_project):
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


def _is_named(closure: Closure, text: str) -> bool:
    """A project may be called by an ordinary word: Harbour is not every harbour."""
    name = closure.name
    if not closure.is_named_project:
        return fold(name_in(text) or "") == fold(name)
    is_word = name.isascii() and name.isalpha()
    as_name = name.capitalize() in text or name.upper() in text or (name in text and not name.islower())
    return not is_word or as_name or bool(regex(_NOUN).search(text))


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(regex(r"[a-z0-9]+|[^\x00-\x7f]").findall(fold(text)))
