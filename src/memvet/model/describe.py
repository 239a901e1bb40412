"""A record's fields, in words."""

from collections.abc import Sequence

from memvet.language.fold import one_line
from memvet.language.messages import label, language, tr
from memvet.model.access import access_label
from memvet.model.cards import Proposal, Related
from memvet.model.frame import source_of
from memvet.model.kinds import heading
from memvet.model.record import UNDONE, Evidence, Record
from memvet.model.reports import Explained
from memvet.model.results import Event
from memvet.model.scope import GLOBAL
from memvet.model.time import day_of
from memvet.model.triggers import firings_in_words, in_words

FIELDS: dict[str, tuple[str, str]] = {
    "subject": ("Subject", "主体"),
    "key": ("Key", "键"),
    "tags": ("Tags", "标签"),
    "keywords": ("Keywords", "关键词"),
    "paths": ("Paths", "路径"),
    "commands": ("Commands", "命令"),
    "task": ("Task", "任务"),
    "observed_at": ("Observed", "见于"),
    "valid_from": ("Holds from", "生效日期"),
    "valid_until": ("Holds until", "有效期至"),
    "review_by": ("Review by", "复核期限"),
    "owner": ("Owner", "负责人"),
    "write_reason": ("Why keep it", "记录理由"),
    "score": ("Score", "评分"),
    "read_trigger": ("Read when", "何时读取"),
    "validity": ("Ends when", "失效条件"),
    "revision_or_revocation": ("Then", "届时处理"),
    "thread": ("Thread", "出处"),
    "proposed_by": ("Proposed by", "提议者"),
    "created_at": ("Written", "写入日期"),
    "verified_at": ("Last checked", "最近核实"),
    "supersedes": ("Replaces", "替换了"),
    "superseded_by": ("Replaced by", "被替换为"),
    "ended_at": ("Ended", "终止日期"),
    "reason": ("Because", "原因"),
}

# The details whose values are fixed words, and the Chinese for details' names and those words.
_CODED = ("result", "stage", "type", "continuity", "served")
_DETAILS = {
    "result": "验证结论", "not_run": "未运行", "passed": "通过", "failed": "失败", "stage": "阶段",
    "eligible_for_review": "可供审阅", "confirmed": "已确认", "type": "类别", "name": "名称",
    "occurred_at": "发生时间", "duration": "时长", "said_on": "提及日期", "continuity": "保留理由",
    "identity": "身份", "correction": "更正", "future_use": "以后有用", "changed_since": "之后有变动",
    "served": "提供方式", "only_when_sought": "仅在查找时",
}  # fmt: skip


def _detail(word: str) -> str:
    return tr(label(word), _DETAILS.get(word) or label(word))


def not_recorded() -> str:
    return tr("not recorded", "未记录")


def count(number: int, english: str, chinese: str) -> str:
    return tr(f"{number:,} {english}{'' if number == 1 else 's'}", f"{number:,} {chinese}")


def dotted(*parts: str | None) -> str:
    return one_line(" · ".join(filter(None, parts)))


def value_of(record: Record, name: str) -> str:
    value = getattr(record, name)
    if isinstance(value, list):
        return "; ".join(value)
    if isinstance(value, int | float):
        return f"{value:g}"
    if name == "reason" and value == UNDONE:
        return tr("undone", "操作已撤回")
    return day_of(value) if value and name.endswith("_at") else value or ""


def field_rows(
    record: Record, *, always: Sequence[str] = (), never: Sequence[str] = ()
) -> list[tuple[str, str]]:
    """The fields that have a value, and those named in `always` even if they have none."""
    values = {name: value_of(record, name) for name in FIELDS if name not in never}
    rows = [
        (tr(*FIELDS[name]), each or not_recorded()) for name, each in values.items() if each or name in always
    ]
    if effect := in_words(record):
        rows.append((tr("Effect", "作用"), effect))
        if isinstance(record, Explained) and record.accepted_at:
            rows.append((tr("Fired", "触发情况"), firings_in_words(record.times_fired, record.last_fired_at)))
    return rows + [
        (_detail(name).capitalize(), _detail(each) if name in _CODED else each)
        for name, each in record.details.items()
        if not name.startswith("file_")  # the digests of a handoff's files
    ]


def content_rows(record: Record) -> list[tuple[str, str]]:
    body = [(tr("Body", "正文"), record.body)] if record.body else []
    return body + [(heading(record.kind, key, language()), text) for key, text in record.sections.items()]


def sources(source: Sequence[Evidence]) -> str:
    return "; ".join(dict.fromkeys(map(source_of, source))) or not_recorded()


def acceptance(record: Record | Related) -> str:
    by, at = record.accepted_by, record.accepted_at
    return " ".join(filter(None, (by and who(by), at and day_of(at)))) or not_recorded()


def who(actor: str) -> str:
    """memvet's own names for who acted are words; any other is a name."""
    return label(actor) if actor in ("owner", "folder", "clerk", "operator") else actor


def event_notes(event: Event) -> list[str]:
    """What an event of the audit log says beyond who, what and where."""
    details = event.details
    if "member" in details:
        return [details["member"], access_label(details["access"]), details["token"]]
    many = details.get("records", details.get("changes", 1))
    named = (label(details[name]) for name in ("type", "of") if details.get(name, "proposal") != "proposal")
    codes = (details[name] for name in ("code", "setting", "agent") if name in details)
    return [*named, *details.get("codes", ()), *codes, *([f"× {many}"] if many != 1 else [])]


def scope_label(scope: str | None) -> str:
    return label(GLOBAL) if scope == GLOBAL else scope or ""


def card_line(card: Proposal) -> str:
    return dotted(
        label(card.type), card.title, who(card.agent), scope_label(card.scope), day_of(card.created_at)
    )


def tidy_action(action: str) -> str:
    return tr(action, {"keep": "保留", "replace": "替换", "history": "转入历史", "confirm": "待确认"}[action])


def whose_words(evidence: Evidence) -> str:
    if evidence.erased:
        return tr("Its evidence was erased", "依据已抹除")
    if not evidence.quote:
        return (
            tr("You wrote this yourself", "由你本人写下")
            if evidence.type == "owner"
            else label(evidence.type)
        )
    speaker = evidence.speaker or tr("someone else", "别人")
    who = {
        "user_assessment": tr("Your view", "你的看法"),
        "quoted_third_party": tr(f"You passed on what {speaker} said", f"你转述{speaker}的话"),
    }.get(evidence.basis, tr("You said", "你说"))
    who = tr("The attachment says", "附件中写着") if evidence.type == "attachment" else who
    fields = {
        "occurred_at": tr("for the time", "时间的依据"),
        "duration": tr("for the duration", "时长的依据"),
    }
    notes = [fields[name] for name in evidence.supports if name in fields and "text" not in evidence.supports]
    noted = tr(", ", "，").join(notes if evidence.verified else [*notes, label("unverified")])
    aside = tr(f" ({noted})", f"（{noted}）") if noted else ""
    return tr(f"{who}{aside}: “{evidence.quote}”", f"{who}{aside}：“{evidence.quote}”")


def outcome_of(verb: str) -> str:
    return {
        "unconfirmed": tr("Left unconfirmed", "已留待确认"),
        "vouch": tr("Vouched for", "已担保"),
        "reject": tr("Rejected", "已拒绝"),
    }.get(verb, tr("Accepted", "已采纳"))
