"""A lesson is served only once its check has passed and the owner has confirmed four things."""

from datetime import date
from typing import NamedTuple

from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.language.patterns import narrow, regex
from memvet.model.errors import MemvetError, Problem
from memvet.model.kinds.kind import ProjectKind, Section, with_details
from memvet.model.record import Record

_ELIGIBLE, _CONFIRMED = "eligible_for_review", "confirmed"

_RESULT = (
    r"(?P<not_run>\bnot[ _-](?:yet )?(?:been )?(?:run|tested|executed)\b|\b(?:untested|pending)\b"
    r"|\b(?:should|would|will|expected to) pass\b|(?:未|没有?|待)(?:运行|执行|验证|跑)|(?:应该|预计)[能会]?通过)"
    r"|(?P<failed>(?<!\b0 )(?<!\bno )\bfail(?:ed|s)?\b|\b(?:not|never) pass|n't pass|失败|(?:未能?|没有?|不)通过)"
    r"|(?P<passed>\bpass(?:ed|es)?\b|通过)"
)
_VERDICT = rf"[\s*`_-]*(?:(?:result|结果): ?)?(?:{_RESULT})(?<!pass)(?![\u4e00-\u9fff]|: ?\d+,)"
_SOME_FAILED = r"\b[1-9]\d{0,5} ?(?:tests? |[个项条])?(?:failed|失败)"


class Trial(NamedTuple):
    """A lesson's details."""

    result: str | None = None  # not_run, passed or failed
    stage: str | None = None  # candidate, eligible_for_review or confirmed

    @classmethod
    def of(cls, record: Record) -> "Trial":
        return cls(*map(record.details.get, cls._fields)) if record.kind == Lesson.name else cls()

    def on(self, record: Record) -> Record:
        return with_details(record, self._asdict())


class Lesson(ProjectKind):
    name, chinese = "lesson_candidate", "候选经验"
    needs_a_card = True
    hint = ("the lesson, in one sentence", "用一句话写出这条经验")
    sections = {
        "trace": Section(
            ("What happened", "经过与证据"),
            ("the task and input, the symptom, and the raw evidence", "任务与输入、现象、原始证据"),
        ),
        "hypothesis": Section(
            ("Hypothesis", "假设"),
            (
                "the suspected cause, what would refute it, and what to check otherwise",
                "推测的原因、什么能推翻它、被推翻后该查什么",
            ),
        ),
        "change": Section(
            ("Smallest change", "最小改动"),
            (
                "the smallest change, its scope, and where not to extend it",
                "最小改动、适用范围，以及不应推广到哪里",
            ),
        ),
        "check": Section(("Check", "验证方式"), ("how to test the change", "如何验证这项改动")),
        "result": Section(
            ("Result", "验证结果"),
            ("not_run, passed or failed", "not_run（未运行）、passed（通过）或 failed（失败）"),
        ),
    }

    def problems(self, draft: Record) -> list[Problem]:
        return super().problems(draft) + _bad_result(draft)

    def filled(self, draft: Record, today: date) -> Record:
        return _staged(draft)

    def as_saved(self, draft: Record, earlier: Record | None) -> Record:
        """A candidate while its confirmations are outstanding."""
        if Trial.of(draft).result != _result(draft):
            draft = _staged(draft)
        return (
            replace(draft, status="candidate")
            if draft.status == "active" and is_unconfirmed(draft)
            else draft
        )


def confirmations() -> dict[str, str]:
    """What the owner confirms before a lesson is served."""
    return {
        "conflicts": tr("It conflicts with no rule that holds", "它与现行规则没有冲突"),
        "version": tr("It applies to the version in use", "它适用于当前使用的版本"),
        "responsibility": tr("Someone answers for it", "有人对它负责"),
        "rollback": tr("There is a way to roll it back", "出问题时可以回滚"),
    }


def _result(draft: Record) -> str | None:
    """The verdict that the section opens with. In prose the last word counts, and doubt is no pass."""
    said = narrow(draft.sections.get("result", ""))
    if verdict := regex(_VERDICT).match(said):
        return verdict.lastgroup
    named = [found.lastgroup for found in regex(_RESULT).finditer(said)]
    if "not_run" in named:
        return "not_run"
    return "failed" if regex(_SOME_FAILED).search(said) else named[-1] if named else None


def _bad_result(draft: Record) -> list[Problem]:
    if "result" not in draft.sections or _result(draft):
        return []
    message = tr(
        "Begin sections.result with not_run, passed or failed.",
        "sections.result 请以 not_run（未运行）、passed（通过）或 failed（失败）开头。",
    )
    return [Problem("bad_result", message)]


def _staged(draft: Record) -> Record:
    """A new wording or result starts over, whatever was confirmed before."""
    result = _result(draft)
    return Trial(result, result and (_ELIGIBLE if result == "passed" else "candidate")).on(draft)


def is_eligible(record: Record) -> bool:
    """Whether only the owner's confirmations are missing."""
    return Trial.of(record).stage == _ELIGIBLE


def is_unconfirmed(record: Record) -> bool:
    return Trial.of(record).stage not in (None, _CONFIRMED)


def confirmed(record: Record) -> Record:
    """The record once the owner has vouched for it."""
    if not is_unconfirmed(record):
        return record
    if not is_eligible(record):
        raise MemvetError("check_not_passed", _not_passed())
    return Trial.of(record)._replace(stage=_CONFIRMED).on(record)


def outstanding(record: Record) -> list[Problem]:
    """Why a lesson that was just saved is not served."""
    if record.status != "candidate" or not is_unconfirmed(record):
        return []
    points = tr("; ", "；").join(confirmations().values())
    mend = tr(
        f"Run `memvet confirm {record.id}` if all four hold: {points.lower()}.",
        f"以下四点都成立时，请运行 `memvet confirm {record.id}`：{points}。",
    )
    kept = tr(
        f"The lesson {record.id} is kept, but not served. ", f"经验 {record.id} 已保存，但暂不提供给智能体。"
    )
    return [Problem("lesson_unconfirmed", kept + (mend if is_eligible(record) else _not_passed()))]


def _not_passed() -> str:
    return tr(
        "Its check has not passed, so it cannot be confirmed. Run the check, then replace it with the result.",
        "它的验证尚未通过，还不能确认。请先运行验证，再用带有结果的新版本替换它。",
    )
