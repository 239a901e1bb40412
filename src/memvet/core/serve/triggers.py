"""Whether a record's `read_trigger`, `paths` and `task` call for it now."""

from functools import cache

from memvet.language.fold import fold
from memvet.language.paths import Files, named_paths
from memvet.language.patterns import regex
from memvet.language.terms import search_terms
from memvet.language.vocabulary import LIGHT_WORDS
from memvet.model.record import Record
from memvet.storage.store import Store

_ALWAYS = (
    r"always\.?|(?:(?:at|on) )?(?:the )?(?:(?:start|beginning) of )?"
    r"(?:every|each|any|a new|a) (?:session|conversation|task)\.?"
    r"|(?:(?:at|on) )?(?:session|conversation) start|始终|总是|任何时候|每次(?:对话|会话|任务)?(?:开始)?[时前]?"
)
# How a trigger or a task is phrased, as opposed to what it is about.
_PHRASING = (
    "add begin change code continue create edit file fix modify project read related resume start task touch "
    "update work write 修改 改动 更改 变更 调整 编辑 更新 添加 新增 涉及 相关 开始 继续 处理 进行 任务 工作 项目 "
    "代码 文件 修复"
)


@cache
def _phrasing() -> frozenset[str]:
    return LIGHT_WORDS.union(search_terms(_PHRASING))


def _telling(text: str) -> set[str]:
    return {word for word in search_terms(text) if len(word) > 1 and word not in _phrasing()}


class Occasion:
    """The task in hand, and the files that it or the working directory points to."""

    def __init__(self, store: Store, task: str) -> None:
        self._task, self._words = fold(task), _telling(task)
        root = f"{store.root.as_posix()}/" if store.root else "/"
        here = [store.cwd.as_posix()] if store.root and store.root in store.cwd.parents else []
        self.paths = [path.removeprefix(root) for path in (*named_paths(task), *here)]
        self._files = Files(self.paths, "")

    def is_for(self, task: str) -> bool:
        """One of the two names holds all the telling words of the other."""
        theirs = _telling(task)
        nested = bool(theirs and self._words) and (theirs <= self._words or self._words <= theirs)
        return nested or fold(task) == self._task

    def _touches(self, pattern: str) -> bool:
        folder = pattern.partition("*")[0].rstrip("/").rpartition("/")[2]
        named = "." not in folder and (words := _telling(folder)) and words <= self._words
        # A file may be named by its last parts. With none named, a folder's name will do.
        by_its_end = any(pattern.endswith(f"/{path}") for path in self.paths)
        return by_its_end or self._files.match(pattern) if self.paths else bool(named)

    def _fires(self, trigger: str) -> int:
        if regex(_ALWAYS).fullmatch(trigger):
            return 1
        if telling := _telling(trigger):
            return len(self._words & telling)
        # "Before editing code" has nothing but its phrasing to go by.
        return bool(words := set(search_terms(trigger))) and words <= set(search_terms(self._task))

    def may_continue(self, handoff: Record) -> bool:
        """Not if both name their work, and have no word of it in common."""
        work = (handoff.task, handoff.text, handoff.sections.get("goal"), handoff.sections.get("next_step"))
        return not (handoff.task and self._words) or bool(
            self._words & _telling(" ".join(filter(None, work)))
        )

    def calls_for(self, record: Record) -> int:
        """How strongly; 0 if nothing on the record asks to be read now."""
        if record.task and not self.is_for(record.task):
            return 0
        fired = max(map(self._fires, record.read_trigger), default=0)
        return fired + 2 * bool(record.task) + 2 * any(map(self._touches, record.paths))
