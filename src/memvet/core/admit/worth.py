"""Whether what an agent proposes unasked is worth a card: a score, and a reason that names a later task."""

import re

from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.model.errors import Problem
from memvet.model.record import Record

# A reason made of nothing but these says nothing. That something was said, or how often, is no reason.
_EMPTY_WORDS = frozenset(
    """a again an and are as be because been came case come comes context could fact for frequently future good handy
    has helpful i important in info information interesting is it just keep keeps know later lot many may maybe me
    memory mentioned might misc multiple n na needed nice no none note noting null of often ok owner placeholder
    probably quite really reason reference relevant remember remembering repeatedly s said save saving see seems
    several should so some tbd test that the they this times to todo told twice unknown up use useful user valuable
    very was why will worth x xx xxx""".split()  # noqa: SIM905
)
_EMPTY_CHINESE = (
    "非常|重要|可能|也许|以后|将来|有用|用得上|用到|值得|记住|记录|一下|信息|因为|需要|备用|备忘|供?参考|待定|暂无|测试|"
    "用户|提到|提及|出现|经常|反复|[多几两]次|[很这个条是会的了过说无略]"
)


def _says_something(reason: str, text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", re.sub(_EMPTY_CHINESE, " ", fold(reason)))
    left = "".join(word for word in words if word not in _EMPTY_WORDS)
    return len(left.encode()) >= 4 and len(set(left)) > 1 and fold(reason) != fold(text)


def worth(draft: Record, min_score: float) -> dict[str, Problem]:
    """The problems, by the field that has each."""
    problems = {}
    if draft.score is None:
        problems["score"] = Problem(
            "missing_score",
            tr(
                "Give a score from 0 to 10 for how much later work needs this.",
                "请给出 0 到 10 的 score，表示以后的工作有多需要它。",
            ),
        )
    elif draft.score < min_score:
        problems["score"] = Problem(
            "low_score",
            tr(
                f"A score of {draft.score:g} is under {min_score:g}, so this is not worth keeping. Leave it out.",
                f"评分 {draft.score:g} 低于 {min_score:g}，不值得保存。请勿再次提议。",
            ),
        )
    if not _says_something(draft.write_reason or "", draft.text):
        problems["write_reason"] = Problem(
            "missing_reason",
            tr(
                "Give a write_reason that says which later task needs this.",
                "请在 write_reason 中写明以后哪项任务会用到它。",
            ),
        )
    return problems
