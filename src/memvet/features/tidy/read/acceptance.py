"""What a source says about itself: draft or accepted, by whom, from when, and what it replaces."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Any

from memvet.features.tidy.read.prose import LINK, cut, plain, regex, trimmed
from memvet.language.dates import find_dates
from memvet.language.patterns import narrow


@dataclass(frozen=True)
class Acceptance:
    status: str | None = None  # accepted, draft, ended (it no longer holds) or closed (its project is)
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
        """With what a later line, or a part of the document, says. An approver's name does not lift a draft."""
        if inner == UNKNOWN:
            return self
        said: dict[str, Any] = {f.name: value for f in fields(inner) if (value := getattr(inner, f.name))}
        status = min(self.status, inner.status, key=_PRECEDENCE.index)
        said.update(status=status, replaces=self.replaces + inner.replaces)
        return replace(self, **said)

    @property
    def day(self) -> str | None:
        return self.effective or self.accepted_on or self.dated

    def settled(self) -> "Acceptance":
        """Once all that the document says is in."""
        meant = {_IN_FORCE: "accepted", _OTHER: None}
        return replace(self, status=meant[self.status]) if self.status in meant else self


UNKNOWN = Acceptance()
# It gives a day from which it holds. That counts as accepted, unless the document is called a draft.
_IN_FORCE = "in_force"
# It gives a status that is none of ours, such as "submitted". An approver's name does not make that accepted.
_OTHER = "other"
_PRECEDENCE = ("ended", "closed", "draft", _OTHER, "accepted", _IN_FORCE, None)

# In "proposal writing policy", it is what a consultant sends to a client.
A_PROPOSAL = r"proposal(?! (?:writing|polic|templat|format|pric|fee|valid|process|guide|rule|standard))"
_APPROVED = r"approved|accepted|adopted|ratified|authori[sz]ed|confirmed|agreed|decided|signed(?:[ -]off)?"
_PASSED = "批准|审批通过|审核通过|审议通过|审定|核准|签发|签批|确认|同意|采纳|接受|通过|拍板|审批"
_NOT_YET = (
    r"\b(?:not|never|nobody has|no one has) (?:yet )?(?:been )?"
    rf"(?:{_APPROVED}|in (?:force|effect)|final)\b|\bun(?:approved|signed)\b"
    r"|\b(?:awaiting|pending) (?:[\w']+ ){0,2}(?:approval|review|sign-?off)"
    r"|\bfor (?:discussion|comment)\b|\b(?:under|in) review\b"
    rf"|(?:未|待|没有?)(?:经|获|被)?[^,。;未待]{{0,6}}?(?:{_PASSED}|生效"
    r"|审核|评审)|征求意见|讨论稿|送审稿|供讨论|审批中|审核中|讨论中"
)
_DRAFT = (
    rf"\b(?:drafts?|proposed|{A_PROPOSAL}|wip|rfc|pending|on hold)\b|草案|草稿|初稿|提议|提案|拟稿|待定|待审"
)
_ENDED = (
    r"\b(?:supers[ec]e?ded|replaced|deprecated|obsolete|withdrawn|rejected|revoked|retired|expired|repealed|declined)\b"
    r"|废止|废弃|作废|失效|否决|驳回|撤回|被.{0,40}(?:替代|取代)|已(?:替代|取代)$"
)
_STATUSES = (
    (_ENDED, "ended"),
    (f"{_NOT_YET}|{_DRAFT}|\\bto be (?:{_APPROVED})", "draft"),
    (r"^\W*(?:not|no longer|inactive|suspended|paused)\b|^\W*(?:[不无未非]|暂[停缓])", _OTHER),
    (
        r"\b(?:closed|completed?|finished|ended|done|cancell?ed|archived|delivered)\b|结项|结束|关闭|完结|完成|终止|归档",
        "closed",
    ),
    (
        rf"\b(?:{_APPROVED}|active|final|current|effective|in (?:force|effect)"
        rf"|published|live|implemented|enforced|binding|official|valid|amended)\b"
        rf"|{_PASSED}|生效|现行|有效|正式|发布|施行|执行|实施|启用|定稿",
        "accepted",
    ),
)
# A heading over what a meeting or a record has settled.
_DECIDED = (
    rf"^\W*(?:(?:it was |we )?(?:{_APPROVED})(?: \w+| [\w ]{{1,30}} policy)?|(?:key |final )?decisions?(?: made| taken)?"
    rf"|已(?:{_PASSED}).*|(?:会议|一致)+(?:决定|决议|通过|同意)(?:如下)?|决议|(?:决定|决议|议定)事项)\W*$"
)
_FIELDS = {
    "status": r"(?:\w+ )?status|state|stage|outcome|.{0,2}状态|结果",
    "acceptor": (
        rf"(?:{_APPROVED}) by|approvers?|approval|acceptor|deciders?"
        rf"|decision makers?|sign off|(?:{_PASSED}|决策)[人者]|批准|审批|签批|签发|核准"
    ),
    "accepted_on": (
        rf"(?:{_APPROVED}|approval|acceptance|decision)(?: (?:on|at|date))?"
        rf"|date approved|(?:{_PASSED})(?:日期|时间)"
    ),
    "effective": (
        r"effective(?: (?:from|date|on|since))?|valid from|in (?:force|effect)"
        r"(?: from| since)?|start date|(?:生效|施行|实施|执行)(?:日期|时间|日)?"
    ),
    "until": (
        r"valid (?:until|to|through)|expires(?: on)?|(?:expiry|end) date"
        r"|closed(?: on| at)?|有效期至|(?:失效|结项|结束|关闭)(?:日期|时间)"
    ),
    "dated": r"date|dated|updated|last updated|issued|published|(?:发布|更新|会议)?日期",
    "owner": r"owner|author|maintainer|负责人|起草人|作者",
    "reviewer": r"reviewers?|reviewed by|prepared by|(?:审核|复核|编制)人?",
    "version": r"version|revision|rev|版本号?",
    "project": r"project(?: name)?|项目(?:名称)?",
    "replaces": r"supersedes|replaces|obsoletes|[替取]代|代替",
    "successor": r"(?:superseded|replaced) by|被[替取]代",
}
_NOBODY = r"\W*(?:tb[dc]|none|n/?a|nobody|no|false|pending|not yet|待定|无|暂无|空)?\W*"
_THIS = (
    r"(?:this|the)(?: \w+){0,2}? (?:policy|document|decision|version"
    r"|memo|rules?|change|notice|procedure|guide\w*|revision|proposal)"
    r"|this|it|本[^\x00-\x7f]{0,4}?(?:政策|制度|规定|办法|通知|文件|文档|决定|规范|规则|细则|方案|指引|手册|版本?|稿)"
)
_OPENS = rf"^\W{{0,4}}(?:(?:{_THIS}) ?(?:(?:is|was|has been|has|have|are|were) )?)?(?:and |as |并|且)?"
_NAME = r"(?-i:(?:the )?[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){0,3})"
_DAY = r"\x02+"
_IT = r"(?: on)? (?:this(?: \w+)?|it)"
_BY = (
    rf"{_OPENS}(?:reviewed and |\w+ly )?(?:{_APPROVED})(?: (?:on )?{_DAY})? by:? ?(?P<who>[^,;:(\x02]{{1,60}}?)"
    r"(?= on | at | in | and (?:is|takes|eff)| effective| with effect|[,;:(\x02]|\.?\s*$)"
)
_ACCEPTANCES = (
    _BY,
    rf"^\W{{0,4}}(?:(?:on )?{_DAY}\W{{0,3}})?(?P<who>{_NAME})(?: \([^()]{{1,40}}\))? (?:has )?"
    rf"(?:{_APPROVED})(?:{_IT}| the following| (?:an?|the) (?:change|update))?"
    rf"(?: on {_DAY}| {_DAY})?(?: that)?\W*$",
    rf"^\W{{0,4}}(?P<who>the(?: (?!(?:not|never|has|be|is|was)\b)[a-z]+){{1,3}}) (?:has )?"
    rf"(?:{_APPROVED}){_IT}(?: on {_DAY})?\W*$",
    rf"{_OPENS}(?:{_APPROVED})(?: on| in)?:?(?: ?{_DAY}|\W*$)",
    rf"{_OPENS}(?:于? ?{_DAY} ?)?已?[经由](?! ?{_DAY} ?起)(?P<who>[^,。;\x02须需应]{{1,20}}?)"
    rf"(?:[于在]? ?{_DAY} ?)?(?:正式|审核并?|签字)?(?:{_PASSED}|研究决定)"
    rf"(?:并?(?:发布|生效|施行|执行)|通过)?(?: ?\({_DAY})?\W*$",
    rf"^\W{{0,4}}(?:{_DAY} ?)?(?P<who>(?:(?![须需应要经未待不])[^,。;:\x02]){{2,12}}?)"
    rf"(?:已?[于在] ?{_DAY} ?|已| ?{_DAY} ?)(?:正式|签字)?(?:{_PASSED})了?(?:[本该此].{{0,6}})?\W*$",
    rf"^\W{{0,4}}{_DAY} ?(?P<who>[^,。;:\x02须需应未待]{{2,12}}?)?(?:{_PASSED}|决定)\W*$",
    rf"^\W{{0,4}}(?P<who>(?:(?![须需应要经未待不])[^,。;:\x02]){{2,8}}?)(?:{_PASSED}):\s*$",
    rf"{_OPENS}已(?:{_PASSED})\W*$",
    rf"^(?:i|we) (?:hereby )?(?:approve|accept)(?:{_IT}| the following)\W*$",
)
_EFFECTIVE = (
    r"(?:effective|takes? effect|took effect|in(?:to)? (?:force|effect)"
    rf"|with effect|applies)(?: (?:from|on|since|as of|date))?:? ?(?P<a>{_DAY})"
    rf"|^\W{{0,4}}(?:from|as of|starting(?: on| from)?|beginning) (?P<b>{_DAY})\W*$"
    rf"|(?P<c>{_DAY}) ?(?:起|开始)?(?:正式|开始)?(?:生效|施行|执行|实施|实行)|^\W{{0,4}}[自从]? ?(?P<d>{_DAY}) ?起\W*$"
)
_REPLACES = (
    rf"{_OPENS}(?:hereby |fully |同时)?(?:supersed(?:es|ing)|replac(?:es|ing)"
    rf"|overrides|revokes|repeals|[替取]代了?|代替|废止):? ?(?P<a>.{{2,}})"
    r"|^(?P<b>(?:原|旧|此前|之前|以前|《).{1,80}?)(?:同时|即日起?|一并|自动|予以)?(?:废止|作废|失效|不再[执适][行用])"
)
_SELF = (
    (r"^[自从](?:本.{2})?(?:生效|发布|施行)之?日起\W*$", None),
    (rf"^\W*(?:v(?:ersion)? ?[\d.]+|(?:owner|author) {_NAME})\W*$", None),
    (
        rf"{_OPENS}(?:now )?(?:supers[ec]e?ded|replaced) by|{_OPENS}"
        rf"(?:已经?)?被.{{1,60}}[替取]代|{_OPENS}已?(?:{_ENDED})\W*$",
        "ended",
    ),
    (
        rf"{_OPENS}(?:still |only |just |仅|尚|仍|还|目前)*(?:an? |[为是])?"
        rf"(?:(?:{_NOT_YET})(?: by .{{1,40}}| only)?|(?:working |early )?(?:{_DRAFT})"
        rf"(?: v?[\d.]+| only| (?:for|by|of|and) .{{1,60}})?)\W*$",
        "draft",
    ),
    (rf"{_OPENS}(?:in (?:force|effect)|已生效|现行有效|即日起(?:生效|执行|施行))\W*$", "accepted"),
)
# Only as a whole sentence: after a colon, "to be approved by Kim" is a rule.
_UNSIGNED = (
    rf"{_OPENS}(?:yet |still )?to be (?:{_APPROVED})(?: by .{{1,40}})?\W*$"
    rf"|^(?:{_NAME}|the \w+) (?:has not|have not|hasn't|never) (?:yet )?(?:{_APPROVED})(?:{_IT})?(?: yet)?\W*$"
)
_CLAUSE = (
    r"(?:(?<!\d)[,:](?!/)|[,:](?!\d| \d{4}\b(?![-/])))\s*| [—–|·-] |\s*[|·]\s*| and (?=(?:it )?(?:replaces"
    r"|supersedes|takes|is effective))|(?:(?<=ed)|(?<=\d)) that "
)
_ANY_SIGN = (
    r"appro|accept|adopt|ratif|authori|confirm|agree|decid|sign"
    r"|effect|force|appl|from|as of|start|begin|supers|replac|overrid"
    r"|revok|repeal|draft|propos|pending|review|discuss|comment|wip"
    r"|rfc|hold|deprec|obsol|withdr|reject|retired|expired|declin"
    r"|[批审核签确同采接通拍生施执实起替取代废作失草稿提拟待征讨否驳撤现决]|不再"
)


def _status_in(words: str) -> str | None:
    words = narrow(LINK.sub(" ", words[:300]))
    return next((status for pattern, status in _STATUSES if regex(pattern).search(words)), None)


def of_name(name: str) -> Acceptance:
    """What a title, a heading or a file's path gives away."""
    words = narrow(name).replace("_", " ")
    notes = " ".join(
        regex(r"[(\[【]([^()\[\]【】]{1,80})").findall(words) + regex(r" [—–-] (.{1,30})$").findall(words)
    )
    noted, _ = of_sentence(notes)
    is_draft = regex(rf"{_DRAFT}|征求意见|讨论稿|送审稿").search(words)
    is_decided = regex(_DECIDED).search(words)
    given = _status_in(notes)
    status = (
        given
        if given not in (None, _OTHER)
        else ("draft" if is_draft else "accepted" if is_decided else None)
    )
    version = regex(r"(?<![a-z])v(?:ersion)? ?(\d+(?:\.\d+)*)|第 ?(\d+) ?版").search(words)
    return noted | Acceptance(status, dated=_day(words), version=version and (version[1] or version[2]))


def of_fields(given: Mapping[str, Any]) -> Acceptance:
    """From front matter, or the cells of a table."""
    found = UNKNOWN
    for name, value in given.items():
        if isinstance(value, dict):
            found |= of_fields(value)
        elif value:
            found |= (
                of_field(name, ", ".join(map(str, value)) if isinstance(value, list) else value) or UNKNOWN
            )
    return found


def of_field(label: str, value: str) -> Acceptance | None:
    """None if the label is not about the document."""
    label = regex(r"[\s_-]+").sub(" ", narrow(label[:40])).strip("*> ")
    label = regex(r"^\w+ed (?:and|&) ").sub("", label)  # "Reviewed and approved"
    name = next((name for name, pattern in _FIELDS.items() if regex(pattern).fullmatch(label)), None)
    value = value[:300]
    is_empty = regex(_NOBODY).fullmatch(value)
    if label.lower() == "draft":
        return Acceptance("draft") if value.lower() in ("true", "yes") else None
    if name is None:
        return None
    if regex(_APPROVED).fullmatch(label) and regex(rf"{_NAME}(?:,| \(| on) ?{_DAY}\W*").fullmatch(
        _marked(value)[0]
    ):
        name = "acceptor"
    if name == "reviewer":
        return UNKNOWN if len(value) <= 8 or value.istitle() else None
    if name == "status":
        said, _ = of_sentence(value)
        status = _status_in(value) or (_OTHER if regex(r"[^\d\[]{2,24}").fullmatch(value) else None)
        is_over = status in ("closed", "ended")
        return replace(said, status=status, until=_day(value) if is_over else None, dated=_day(value))
    if is_empty:
        return Acceptance("draft") if name in ("acceptor", "accepted_on") else UNKNOWN
    return _valued(name, value)


def _valued(name: str, value: str) -> Acceptance | None:
    day, words = _day(value), plain(value)
    if name == "acceptor":
        if regex(_NOT_YET).search(narrow(words)):
            return Acceptance("draft")
        if not day:
            return Acceptance("accepted", regex(r" ?[(（]").split(words)[0][:60] or None)
        said, _ = of_sentence(f"Approved by {words}")
        return said | Acceptance(
            "accepted", accepted_on=said.accepted_on or (None if said.effective else day)
        )
    if name == "replaces":
        return Acceptance(replaces=(value,))
    if name == "successor":
        return Acceptance("ended")
    if name in ("owner", "version", "project"):
        named: dict[str, Any] = {name: words.lstrip("vV") if name == "version" else words}
        return Acceptance(**named) if len(words) <= 60 else None
    # "Decision: quotes last 7 days" is the rule itself.
    if not day or (name == "accepted_on" and len(words) > 60):
        return Acceptance("accepted") if words.lower() in ("true", "yes") else None
    dates: dict[str, Any] = {name: day}
    if name == "accepted_on":
        by = regex(r"\bby ([^,;(]{1,60})").search(words)
        return Acceptance("accepted", by[1].strip(" .") if by else None, day)
    return Acceptance(_IN_FORCE if name == "effective" else None, **dates)


def of_sentence(sentence: str) -> tuple[Acceptance, str]:
    """What a sentence says about its document's acceptance, and the rest of it."""
    if not regex(rf"{_ANY_SIGN}|:").search(narrow(sentence)) or len(sentence) > 1000:
        return UNKNOWN, sentence
    if (found := _labelled(sentence)) is not None:
        return found, ""
    if regex(_UNSIGNED).search(narrow(sentence)):
        return Acceptance("draft"), ""
    found, rest = UNKNOWN, sentence
    for note in regex(r"[(（\[【][^()（）\[\]【】]{2,120}[)）\]】](?!\()").findall(sentence):
        said, left = of_sentence(note[1:-1])
        if said != UNKNOWN and not left:
            found, rest = found | said, rest.replace(f" {note}", "").replace(note, "")
    kept: list[str] = []
    clauses = cut(rest, _CLAUSE)
    for before, clause in pairwise(["", *clauses]):
        said, is_all = _clause(clause)
        # Without its date, 王敏批准 could be a rule on who approves.
        if not is_all and len(clauses) == 2 and not before and _is_a_day(clauses[1]):
            said, is_all = max((said, False), _clause(f"{clauses[1]} {clause}"), key=lambda pair: pair[1])
        if not is_all and (not kept or found.acceptor) and _only_dates_it(clause, before, found):
            said, is_all = Acceptance(dated=_day(clause)), True
        found |= said
        kept += [] if is_all else [clause]
    if found.acceptor and not found.accepted_on:
        found = replace(found, accepted_on=found.dated)
    return found, rest if len(kept) == len(clauses) else trimmed("".join(kept))


def _is_a_day(clause: str) -> bool:
    return bool(regex(rf"\W{{0,4}}(?:on )?{_DAY}\W*").fullmatch(_marked(clause.strip())[0]))


def _only_dates_it(clause: str, before: str, found: Acceptance) -> bool:
    """A date that opens a line, or the rest of "approved by Dana Wu, Head of Sales, on 2 March"."""
    if _is_a_day(clause):
        return True
    text = _marked(clause.strip())[0]
    goes_on = found.acceptor and before.strip().endswith(",")
    return bool(goes_on and regex(rf"(?-i:[A-Z])[a-z ]{{1,30}}(?:,| on {_DAY}\W*)").fullmatch(text))


def _labelled(sentence: str) -> Acceptance | None:
    """A line of one or more `Label: value`."""
    sentence = regex(rf"^((?:{_PASSED})人|生效日期)[ \u3000]+(?=[^\s:：]{{2,11}}$)").sub(r"\1：", sentence)
    parts = cut(
        sentence.replace("**", ""), r"\s*[|·]\s*|(?:, ?| {2,}|(?<=[^\x00-\x7f]) )(?=[^\s,:\d][^,:\d]{1,20}:)"
    )
    pairs = [regex(r"[:：]").split(part, maxsplit=1) for part in parts]
    found = [
        of_field(pair[0], pair[1].strip(" .。,，;；|·\u3000")) if len(pair) == 2 else None for pair in pairs
    ]
    if not found or found[0] is None:
        return None
    return merged(said or of_sentence(part)[0] for said, part in zip(found, parts, strict=True))


def merged(parts: Iterable[Acceptance]) -> Acceptance:
    return reduce(or_, parts, UNKNOWN)


def _clause(clause: str) -> tuple[Acceptance, bool]:
    """What it says, and whether that is all it says."""
    clause = clause.replace("**", "").strip("_* ").removesuffix(" and")
    text, days = _marked(clause)
    for pattern, status in _SELF:
        if regex(pattern).search(text):
            return Acceptance(status), True
    if match := regex(_REPLACES).search(text):
        name = "a" if match["a"] else "b"
        return Acceptance(replaces=(clause[match.start(name) : match.end(name)],)), True
    found, is_all = UNKNOWN, False
    if match := regex(_EFFECTIVE).search(text):
        found = Acceptance(effective=days.pop(match.start(match.lastgroup or 0), None))
        left = text[: match.start()] + text[match.end() :]
        is_all = bool(regex(rf"{_OPENS}(?:comes|came|becomes|[自从于])? ?\W*").fullmatch(left))
        found |= Acceptance(_IN_FORCE if is_all and match.lastgroup in ("a", "c") else None)
    if match := next(filter(None, (regex(each).search(text) for each in _ACCEPTANCES)), None):
        who = (match.groupdict().get("who") or "").strip(" .").removesuffix("明确") or None
        return found | Acceptance("accepted", who, next(iter(days.values()), None)), True
    return found, is_all


def _marked(text: str) -> tuple[str, dict[int, str]]:
    """The text with each date blanked out, and the dates by where they start."""
    spans = find_dates(text)
    text = narrow(text)
    for span in spans:
        text = text[: span.start] + "\2" * (span.end - span.start) + text[span.end :]
    return text, {span.start: span.first.isoformat() for span in spans}


def _day(text: str) -> str | None:
    return next((span.first.isoformat() for span in find_dates(text) if span.first == span.last), None)
