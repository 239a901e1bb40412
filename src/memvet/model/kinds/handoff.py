"""A handoff says where the work stands and what comes next. It is short-lived."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from memvet.frozen import replace
from memvet.language.fold import fold, one_line
from memvet.language.messages import language_of, speaking, tr
from memvet.language.patterns import narrow, regex
from memvet.model.errors import Problem
from memvet.model.kinds.kind import ProjectKind, Section
from memvet.model.record import Record

_PIN, _CHANGED = "file_", "changed_since"
_NUMBERED = r"(?:^|: ?)\(?1[.)、] ?\D.{0,500}[\s;,。]\(?2[.)、] ?\D|\bstep 1[:.)].{0,500}\bstep 2[:.)]|第一步.{0,500}第二步"
# One "then" or semicolon may still be a step and its check; two make a plan.
_SEQUEL = r"[.;,。]\s?(?:and )?(?:(?:then|finally|afterwards|after that|lastly)\b|然后|接着|最后|再)"
_TRACE = (
    r"</?think(?:ing)?>|\blet me think\b|\bfirst i thought\b"
    r"|(?m:^)\W{0,4}(?:let me (?:see|try)|hmm+\b|wait, (?:no|maybe|actually|i|that)\b|chain of thought|my reasoning:)"
    r"|让我想想|思考过程:|推理过程:"
)
_GUESS = r"\b(?:i guess|my guess is|i suppose|i think|i suspect)\b|我猜"


class Pins(NamedTuple):
    """The details of a record that names files. Stored, `file_1` is a digest and a path in the project, and so on."""

    digests: Mapping[str, str]  # by path
    changed: str = ""  # those that differ in the reader's worktree; never stored

    @classmethod
    def of(cls, record: Record) -> "Pins":
        pins = (
            value.partition(" ") for key, value in record.details.items() if key.removeprefix(_PIN).isdigit()
        )
        return cls({path: digest for digest, _, path in pins}, record.details.get(_CHANGED, ""))

    def details(self) -> dict[str, str]:
        pins = {
            f"{_PIN}{at}": f"{digest} {path}" for at, (path, digest) in enumerate(self.digests.items(), 1)
        }
        return pins | ({_CHANGED: self.changed} if self.changed else {})


class Handoff(ProjectKind):
    name, chinese = "handoff", "交接"
    is_work = is_a_report = True
    lives = 14
    names_files_in = ("read_first", "state", "changes", "next_step")
    in_brief = ("next_step",)
    header = {
        "task": (
            "the task; a later handoff for it replaces this one",
            "任务名称；同一任务的下一份交接会替换这一份",
        )
    }
    hint = ("where the work stands, in one sentence", "用一句话说明工作进行到哪里")
    sections = {
        "goal": Section(
            ("Goal", "目标"), ("the goal, what is done and what is not", "目标、已完成和未完成的部分")
        ),
        "changes": Section(
            ("Changes", "改动"),
            ("each change, with the check that was really run", "每项改动，以及实际做过的验证"),
        ),
        "state": Section(
            ("State", "当前状态"), ("the files that hold the authoritative state", "保存权威状态的文件")
        ),
        "risks": Section(
            ("Risks", "风险"),
            (
                "conflicts, unverified parts and decisions needed, or none",
                "冲突、未验证的部分和待定的决策，没有则写“无”",
            ),
        ),
        "read_first": Section(("Read first", "先读这些"), ("the files to read first", "接手时先读哪些文件")),
        "next_step": Section(("Next step", "下一步"), ("exactly one next step", "下一步，只写一件事")),
    }

    def problems(self, draft: Record) -> list[Problem]:
        return super().problems(draft) + _not_a_handoff(draft)

    def filled(self, draft: Record, today: date) -> Record:
        with speaking(language_of(draft.text)):
            return replace(
                draft,
                read_trigger=draft.read_trigger or [tr("when the work is taken up again", "继续这项工作时")],
                validity=draft.validity
                or [
                    tr(
                        f"until the next handoff, {self.lives} days at most",
                        f"到下一份交接为止，至多 {self.lives} 天",
                    )
                ],
                revision_or_revocation=draft.revision_or_revocation
                or [tr("write a new handoff, or retire this one", "写一份新的交接，或将这份归档")],
            )

    def series(self, record: Record) -> str:
        return fold(record.task or record.subject or "")

    def notes(self, record: Record) -> list[str]:
        agent = record.proposed_by
        return [tr(f"written by {agent}", f"由 {agent} 撰写")] if agent else []

    def reminders(self, record: Record) -> list[str]:
        pins = Pins.of(record)
        files, changed = one_line(", ".join(pins.digests)), one_line(pins.changed)
        if not files:
            return [tr("Re-read the files that it names before you act.", "动手之前，请重读其中提到的文件。")]
        lines = [tr(f"Re-read these files before you act: {files}", f"动手之前，请重读这些文件：{files}")]
        if changed:
            lines.append(tr(f"Changed since it was written: {changed}", f"交接之后有变动：{changed}"))
        return lines


def _is_a_plan(step: str) -> bool:
    from memvet.language.points import is_list_item

    items, words = sum(map(is_list_item, step.split("\n"))), " ".join(narrow(step).split())
    prose = regex("`[^`]*`").sub("", words).rstrip(";")
    sequels = max(len(regex(_SEQUEL).findall(prose)), prose.count(";"))
    return items > 1 or sequels > 1 or bool(regex(_NUMBERED).search(words))


def _not_a_handoff(draft: Record) -> list[Problem]:
    from memvet.language.privacy import privacy_flags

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
