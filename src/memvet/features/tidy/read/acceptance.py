"""What a source plainly says about itself: draft or accepted, by whom, from when, and what it replaces.

Any other wording leaves it unknown, and the owner says whether it counts.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from memvet.features.tidy.read.prose import cut, dates_blanked, plain, regex, trimmed
from memvet.language.dates import find_dates
from memvet.language.names import SURNAMES
from memvet.language.negation import is_negated
from memvet.language.patterns import narrow
from memvet.model.time import days_after

# `other` is a status that is none of ours, such as "submitted". An approver's name does not lift it.
_PRECEDENCE = ("ended", "closed", "draft", "other", "accepted", None)


@dataclass(frozen=True)
class Acceptance:
    status: str | None = None  # accepted, draft, ended (it no longer holds), closed (its project is) or other
    acceptor: str | None = None
    accepted_on: str | None = None
    effective: str | None = None
    until: str | None = None
    dated: str | None = None
    owner: str | None = None
    version: str | None = None
    project: str | None = None
    replaces: tuple[str, ...] = ()

    def __or__(self, inner: "Acceptance") -> "Acceptance":
        """With what a later line, or a part of the document, says."""
        if inner == UNKNOWN:
            return self
        said: dict[str, Any] = {f.name: value for f in fields(inner) if (value := getattr(inner, f.name))}
        status = min(self.status, inner.status, key=_PRECEDENCE.index)
        said.update(status=status, replaces=self.replaces + inner.replaces)
        return replace(self, **said)

    @property
    def day(self) -> str | None:
        return self.effective or self.accepted_on or self.dated


UNKNOWN = Acceptance()

_APPROVED = r"approved|accepted|adopted|confirmed|agreed|decided|ratified|signed[ -]off"
_HOW = r"(?:\w+ed and |(?:formal|official|unanimous|final)ly )?"
_PASSED = "批准|审批|签发|确认|采纳|接受|通过|决定"
_DRAFT = (
    r"\b(?:drafts?|proposed|pending|awaiting|(?:under|in) review|for discussion)\b"
    rf"|\b(?:not|never|to be) (?:yet |been )*(?:{_APPROVED})\b"
    rf"|草案|草稿|初稿|讨论稿|征求意见|提议|[未待].{{0,6}}(?:{_PASSED}|生效)"
)
_ENDED = (
    r"\b(?:void|superseded|replaced|deprecated|obsolete|withdrawn|rejected|revoked|expired|repealed"
    r"|no longer (?:valid|applies|in \w+))\b|废止|废弃|作废|失效|否决|被.{0,40}[替取]代"
)
_STATUSES = {
    "ended": _ENDED,
    "draft": _DRAFT,
    "closed": r"\b(?:closed|completed?|finished|ended|done|cancell?ed|archived)\b|结项|结束|关闭|完成|终止|归档",
    "accepted": rf"\b(?:{_APPROVED}|active|final|current|in (?:force|effect))\b|{_PASSED}|生效|现行",
}
_FIELDS = {
    "status": r"(?:\w+ )?status|.{0,2}状态",
    "acceptor": rf"{_HOW}(?:{_APPROVED}) by|approvers?|acceptor|deciders?|decision makers?|(?:{_PASSED}|决策)[人者]|批准",
    "signed": "sign ?off|审批|签发",
    "accepted_on": rf"{_HOW}(?:{_APPROVED}|approval)(?: (?:on|at|date))?|(?:{_PASSED})(?:日期|时间)",
    "effective": r"effective(?: (?:from|date|on))?|valid from|(?:生效|施行)(?:日期|时间)?",
    "until": r"valid (?:until|to)|expires(?: on)?|closed(?: on| at)?|有效期至|(?:失效|结项)日期",
    "dated": r"date|(?:last )?updated|(?:发布|更新)?日期",
    "owner": r"owner|author|负责人|作者",
    "version": r"version|.{0,2}版本号?",
    "project": r"project(?: name)?|项目(?:名称)?",
    "replaces": r"supersedes|replaces|[替取]代",
    "successor": r"(?:superseded|replaced) by|被[替取]代",
}
_DAY = r"\x02+"  # a date, blanked out
_THIS = r"^\W*(?:(?:this(?: \w+){0,2}?|it|本[^\x00-\x7f]{1,4}?) ?(?:(?:is|was|has been|has) )?)?(?:and )?"
_NAME = r"(?-i:[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){0,3})"
_HAN_NAME = r"(?:(?![须需应要由未待不]|经(?!理))[^,。;:\x02]){2,12}?"
# With no date and no "by", only the name shows that 林岚已批准 is not like 订单已批准.
_SOMEBODY = rf"[{SURNAMES}][^\x00-\x7f]{{1,2}}?|[^\x00-\x7f]{{1,8}}(?:会|经理)"
_ACCEPTED = (
    rf"{_THIS}(?:as )?{_HOW}(?:{_APPROVED})(?: (?:on )?{_DAY})? by "
    r"(?P<who>[^,;:(\x02]{1,60}?)(?= on | and |[,;:(\x02]|\W*$)",
    rf"^\W*(?P<who>{_NAME}) (?:has )?(?:{_APPROVED})(?:(?: on)? this(?: \w+)?)?(?: on {_DAY})?(?: that)?\W*$",
    rf"^\W*(?P<who>the(?: [a-z]+){{1,3}}?) (?:has )?(?:{_APPROVED}) this(?: \w+)?(?: on {_DAY})?\W*$",
    rf"{_THIS}{_HOW}(?:approved|accepted|adopted) (?:on )?{_DAY}(?P<who>)\W*$",
    rf"^\W*(?P<who>{_SOMEBODY})已经?(?:批准|确认|采纳|签发)+\W*$",
    rf"^\W*{_DAY} ?(?P<who>{_SOMEBODY})决定:\s*$",
    rf"{_THIS}(?:{_DAY} ?)?已?[经由](?P<who>{_HAN_NAME})(?:于? ?{_DAY} ?)?"
    rf"(?:审议|研究)?(?:{_PASSED})+(?:并生效)?(?:\W*\({_DAY})?\W*$",
    rf"^\W*(?P<who>{_HAN_NAME})(?:已?于 ?{_DAY} ?(?:{_PASSED})+(?:本.{{1,4}})?\W*|(?:确认|批准):\s*)$",
    rf"^\W*(?P<who>{_HAN_NAME}) ?(?:{_DAY} ?(?:批准|确认)|(?:批准|确认),? ?{_DAY})\W*$",
)
_EFFECTIVE = (
    rf"{_THIS}(?:effective|takes effect|in (?:force|effect)|applies|from)(?: (?:from|on|since))? ?{_DAY}\W*$"
    rf"|{_THIS}[自从]? ?{_DAY} ?(?:起|起?(?:生效|施行|执行|实施))\W*$"
)
_HAS_ENDED = (
    rf"{_THIS}(?:now |已经?)?(?P<before>[于自从]? ?{_DAY} ?起?)?(?:{_ENDED})"
    rf"(?: by .*|(?P<after> (?:on|as of|from) {_DAY}))?\W*$"
)
_REPLACES = (
    rf"{_THIS}(?:supersedes|replaces|[替取]代了?) ?(.{{2,}})|^([原旧《].{{1,80}}?)(?:同时|已)?(?:废止|作废)"
)
_CLAUSE = (
    r"(?:(?<![\d准认])[,:](?!/)|(?<=[准认])(?::|,(?! ?\d{4}(?!.{4,12}(?:生效|[施执]行))))"
    r"|(?<=\d)[,:](?!\d| \d{4}\b(?![-/])))\s*"
    r"| [—–|·-] | and (?=replaces|supersedes|takes)|(?:(?<=ed)|(?<=\d)) that "
)
_ANY_SIGN = (
    rf"{_APPROVED}|{_DRAFT}|{_ENDED}|{_PASSED}|effect|force|applies|from|supersedes|replaces|[:起代效行施]"
)


def status_in(words: str) -> str | None:
    words = narrow(plain(words[:300]))
    status = next((status for status, pattern in _STATUSES.items() if regex(pattern).search(words)), None)
    return "other" if status in ("closed", "accepted") and is_negated(words) else status


@lru_cache(maxsize=256)
def of_name(name: str) -> Acceptance:
    """What a title, a heading or a file's path gives away. Only a note in brackets can say that it is accepted."""
    words = narrow(name).replace("_", " ")
    note = " ".join(regex(r"[(\[【]([^()\[\]【】]{1,80})").findall(words))
    is_void = regex(rf"^\W*(?:{_ENDED})|(?:{_ENDED})\W*$").search(words)
    status = "ended" if is_void else "draft" if regex(_DRAFT).search(words) else status_in(note)
    version = regex(r"(?<![a-z])v(?:ersion)? ?(\d+(?:\.\d+)*)").search(words)
    said = of_sentence(note or f"{words}:")[0]
    return said | Acceptance(status, dated=_day(words), version=version[1] if version else None)


def of_fields(given: Mapping[str, Any]) -> Acceptance:
    """From front matter."""
    values = {
        name: ", ".join(map(str, each)) if isinstance(each, list) else each for name, each in given.items()
    }
    return merged(
        of_fields(value) if isinstance(value, dict) else of_field(name, value) or UNKNOWN
        for name, value in values.items()
        if value
    )


def of_field(label: str, value: str) -> Acceptance | None:
    """None if the label is not about the document."""
    label, words = regex(r"[\s_-]+").sub(" ", narrow(label[:40])).strip("*> "), plain(value[:300])
    name, day = (
        next((name for name, each in _FIELDS.items() if regex(each).fullmatch(label)), None),
        _day(words),
    )
    if label.lower() == "draft" and words.lower() in ("true", "yes"):
        return Acceptance("draft")
    if name == "status":
        status = status_in(words) or ("other" if regex(r"[^\d\[]{2,24}").fullmatch(words) else None)
        until = day if status in ("closed", "ended") else None
        return replace(of_sentence(words)[0], status=status, until=until, dated=day)
    if name == "accepted_on" and (by := regex(r"\bby (.+)").search(words)):
        name, words = "acceptor", by[1]
    # After these labels may also stand a date, or a rule on approvals.
    if name in ("accepted_on", "signed"):
        is_a_name = regex(rf"(?:{_NAME}|{_SOMEBODY})\W*\x02*\W*").fullmatch(dates_blanked(words)[0])
        if name == "signed":
            name = "acceptor" if is_a_name else None
        elif is_a_name and day:
            name = "acceptor"
    if name == "acceptor":
        who = regex(r" ?[(（,，]| on ").split(words)[0][:60]
        is_nobody = regex(r"\W*(?:tb[dc]|n/?a|待定|暂?无)?\W*").fullmatch(who) or is_negated(who)
        return (
            Acceptance("draft")
            if is_nobody or status_in(words) == "draft"
            else Acceptance("accepted", who, day)
        )
    if name in ("replaces", "successor"):
        return Acceptance(replaces=(value,)) if name == "replaces" else Acceptance("ended" if words else None)
    said: dict[str, Any] = {name: words.lstrip("vV") if name == "version" else words} if name else {}
    if name in ("accepted_on", "effective", "until", "dated"):
        said = {name: day, "status": "accepted" if name == "accepted_on" else None} if day else {}
    return Acceptance(**said) if said and len(words) <= 60 else None


@lru_cache(maxsize=256)
def of_sentence(sentence: str) -> tuple[Acceptance, str]:
    """What a sentence says about its document's acceptance, and the rest of it."""
    if len(sentence) > 1000 or not regex(_ANY_SIGN).search(narrow(sentence)):
        return UNKNOWN, sentence
    if regex(r"\W*(?:approved|accepted|adopted|已批准|已采纳)[.。*_\s]*").fullmatch(sentence):
        return Acceptance("accepted"), ""
    # A form often has a gap where the colon would be.
    labels = regex(rf"((?:{_PASSED}|生效)(?:人|日期))\s+(?=[^:：\s])").sub(
        r"\1：", sentence.replace("**", "")
    )
    parts = cut(labels, r"\s*[|·]\s*|(?:, ?| {2,}|(?<=[^\x00-\x7f]) )(?=[^\s,:\d][^,:\d]{1,20}:)")
    pairs = [regex(r"[:：]").split(part, maxsplit=1) for part in parts]
    labelled = [
        of_field(pair[0], pair[1].strip(" .。,，;；|·\u3000")) if pair[1:] else None for pair in pairs
    ]
    if labelled and (labelled[0] is not None or (all(pair[1:] for pair in pairs) and any(labelled))):
        return merged(filter(None, labelled)), ""
    found, rest = UNKNOWN, sentence
    for note in regex(r" ?[(（][^()（）]{2,120}[)）]").findall(sentence):
        said, left = of_sentence(note.strip()[1:-1])
        if said != UNKNOWN and not left:
            found, rest = found | said, rest.replace(note, "")
    read = [(clause, _clause(clause)) for clause in cut(rest, _CLAUSE)]
    found |= merged(said for _, said in read if said)
    if found == UNKNOWN or not (found.status or found.effective or found.until or found.replaces):
        return UNKNOWN, sentence
    found = replace(found, accepted_on=found.accepted_on or (found.dated if found.acceptor else None))
    rest = trimmed("".join(clause for clause, said in read if said is None))
    # "Approved by Dana Wu, Head of Sales" leaves no rule.
    return found, "" if found.acceptor and regex(r"(?:(?-i:[A-Z]\w*|of|the) ?){1,5}").fullmatch(
        rest
    ) else rest


def merged(parts: Iterable[Acceptance]) -> Acceptance:
    return reduce(or_, parts, UNKNOWN)


def _clause(clause: str) -> Acceptance | None:
    """None unless all that it says is about its document."""
    clause = clause.replace("**", "").strip("_* ").removesuffix(" and")
    text, day = dates_blanked(clause)[0], _day(clause)
    if ended := regex(_HAS_ENDED).search(text):
        is_dated = ended["before"] or ended["after"]
        return Acceptance(until=days_after(day, -1)) if day and is_dated else Acceptance("ended")
    if regex(
        rf"{_THIS}(?:still |only |an? |[尚仍还为是])*(?:{_DRAFT})(?: (?:for|by|only|v?\d)\b.{{0,40}}|稿)?\W*$"
    ).search(text):
        return Acceptance("draft")
    if match := regex(_REPLACES).search(text):
        return Acceptance(replaces=(clause[slice(*match.span(match.lastindex or 0))],))
    if regex(_EFFECTIVE).search(text):
        return Acceptance(effective=day)
    match = next(filter(None, (regex(each).search(text) for each in _ACCEPTED)), None)
    if match and not is_negated(match["who"]):
        return Acceptance("accepted", match["who"].strip(" .") or None, day)
    return Acceptance(dated=day) if regex(rf"\W*(?:on )?{_DAY}\W*").fullmatch(text) else None


def _day(text: str) -> str | None:
    return next((span.first.isoformat() for span in find_dates(text) if span.first == span.last), None)
