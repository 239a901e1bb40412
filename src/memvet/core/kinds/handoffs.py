"""A handoff says where the work stands and what comes next. It is short-lived."""

from dataclasses import replace

from memvet.core.serve.handoff import pinned_files
from memvet.language.fold import fold
from memvet.language.messages import language_of, speaking, tr
from memvet.language.patterns import narrow, regex
from memvet.language.points import is_list_item
from memvet.language.privacy import privacy_flags
from memvet.model.errors import Problem
from memvet.model.record import Record
from memvet.model.time import day_of, days_after
from memvet.storage.store import Store

_DAYS = 14

_OPEN_AT_ONCE = 200
_NUMBERED = r"(?:^|: ?)\(?1[.)、] ?\D.{0,500}[\s;,。]\(?2[.)、] ?\D|\bstep 1[:.)].{0,500}\bstep 2[:.)]|第一步.{0,500}第二步"
# One "then" or semicolon may still be a step and its check; two make a plan.
_SEQUEL = r"[.;,。]\s?(?:and )?(?:(?:then|finally|afterwards|after that|lastly)\b|然后|接着|最后|再)"
_TRACE = (
    r"</?think(?:ing)?>|\blet me think\b|\bfirst i thought\b"
    r"|(?m:^)\W{0,4}(?:let me (?:see|try)|hmm+\b|wait, (?:no|maybe|actually|i|that)\b|chain of thought|my reasoning:)"
    r"|让我想想|思考过程:|推理过程:"
)
_GUESS = r"\b(?:i guess|my guess is|i suppose|i think|i suspect)\b|我猜"


def short_lived(store: Store, draft: Record) -> Record:
    last_day = days_after(day_of(draft.starts or store.now()), _DAYS)
    return replace(draft, valid_until=min(draft.valid_until or last_day, last_day))


def filled(store: Store, draft: Record) -> Record:
    with speaking(language_of(draft.text)):
        return replace(
            draft,
            read_trigger=draft.read_trigger or [tr("when the work is taken up again", "继续这项工作时")],
            validity=draft.validity
            or [tr(f"until the next handoff, {_DAYS} days at most", f"到下一份交接为止，至多 {_DAYS} 天")],
            revision_or_revocation=draft.revision_or_revocation
            or [tr("write a new handoff, or retire this one", "写一份新的交接，或将这份归档")],
            details=pinned_files(store, draft),
        )


def for_same_task(store: Store, draft: Record) -> list[Record]:
    found = store.ledger.records.newest(
        [draft.scope], store.today(), kinds=["handoff"], status="active", limit=_OPEN_AT_ONCE
    )
    return [each for each in found if _task(each) == _task(draft)]


def _task(record: Record) -> str:
    return fold(record.task or record.subject or "")


def _is_a_plan(step: str) -> bool:
    items, words = sum(map(is_list_item, step.split("\n"))), " ".join(narrow(step).split())
    prose = regex("`[^`]*`").sub("", words).rstrip(";")
    sequels = max(len(regex(_SEQUEL).findall(prose)), prose.count(";"))
    return items > 1 or sequels > 1 or bool(regex(_NUMBERED).search(words))


def problems(draft: Record) -> list[Problem]:
    found = []
    if _is_a_plan(draft.sections.get("next_step", "")):
        message = tr(
            "sections.next_step lists several steps. Give exactly one, and put the rest under goal.",
            "sections.next_step 列出了多个步骤。请只写一步，其余的写在 goal 中。",
        )
        found.append(Problem("several_next_steps", message))
    for name, content in {"text": draft.text, "body": draft.body or "", **draft.sections}.items():
        # A doubt that is listed as a risk is not passed off as knowledge.
        pattern = _TRACE if name == "risks" else f"{_TRACE}|{_GUESS}"
        if regex(pattern).search(narrow(content)) or {"pasted_log", "transcript"} & {*privacy_flags(content)}:
            message = tr(
                f"{name} holds reasoning, a log or a guess. Keep the results; list what is unverified under risks.",
                f"{name} 中有推理过程、日志或猜测。请只保留结果；未经验证的内容写在 risks 中。",
            )
            found.append(Problem("not_a_handoff", message))
    return found
