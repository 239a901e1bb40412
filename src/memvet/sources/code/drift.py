"""A name that was in the repository and is gone, and how that is said."""

from typing import NamedTuple

from memvet.frozen import frozen
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.sources.code.mentions import Mention
from memvet.sources.git import Commit


class Gone(NamedTuple):
    age: int  # of the commit in which it went
    file: str  # where it was
    now: str | None = None  # what it is called now, if git shows that
    mend: str | None = None  # what to write in the mention's place, if that is all it takes
    # It may as well mean something else, so it counts only if it was there when the text was written.
    is_doubtful: bool = False
    name: str = ""  # which of the words before a version was its name


@frozen
class Drift:
    mention: Mention
    file: str
    commit: Commit | None  # None until the change is committed
    now: str | None
    mend: str | None

    def __str__(self) -> str:
        commit = self.commit
        when = tr("a change that is not committed yet", "尚未提交的改动")
        if commit and not commit.subject:
            when = tr(f"{commit.id[:7]} ({commit.day})", f"{commit.id[:7]}（{commit.day}）")
        elif commit:
            subject = one_line(commit.subject, 60)
            when = tr(
                f'{commit.id[:7]} ({commit.day}, "{subject}")',
                f"{commit.id[:7]}（{commit.day}，“{subject}”）",
            )
        kind, name, file, now = self.mention.kind, self.mention.name, self.file, self.now
        if kind == "version":
            was = f"{name} {self.mention.value}"
            if now:
                return tr(
                    f"{was} became {now} in {file}, in {when}.",
                    f"{file} 中的 {was} 已在 {when}中改为 {now}。",
                )
            return tr(f"{was} was dropped from {file} in {when}.", f"{was} 已在 {when}中从 {file} 移除。")
        if kind == "path":
            if now:
                return tr(
                    f"`{file}` was renamed to `{now}` in {when}.", f"`{file}` 已在 {when}中改名为 `{now}`。"
                )
            return tr(f"`{file}` was removed in {when}.", f"`{file}` 已在 {when}中删除。")
        what = {
            "script": tr("The script ", "脚本 "),
            "make": tr("The make target ", "make 目标 "),
            "just": tr("The just recipe ", "just 配方 "),
        }.get(kind, "") + f"`{name}`"
        if now:
            return tr(
                f"{what} was renamed to `{now}` in {file}, in {when}.",
                f"{what}（{file}）已在 {when}中改名为 `{now}`。",
            )
        return tr(f"{what} was removed from {file} in {when}.", f"{what} 已在 {when}中从 {file} 删除。")
