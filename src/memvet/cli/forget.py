"""`forget`, with its preview."""

import click

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.complete import record_ids
from memvet.cli.results import show_records
from memvet.cli.terminal import say, warn
from memvet.language.messages import tr
from memvet.model.describe import count
from memvet.model.reports import Forgotten

_PREVIEWED = 20


@command(
    "Erase a record or a person for good.\n\nA record goes with its earlier versions; a person with every record, "
    "card and message that names them. It shows what will go, and asks. It cannot be undone: to keep the "
    "history, use retire or revoke.",
    "彻底抹除一条记录或一个人。\n\n记录连同其早先的版本一起抹除；人物连同提到此人的所有记录、卡片和消息一起抹除。"
    "会先列出将被抹除的内容并询问。此操作无法撤回；想保留历史，请用 retire 或 revoke。",
    examples=["memvet forget a1b2", ('memvet forget --person "Ann Lee"', "memvet forget --person 王伟")],
)
@click.argument("id", required=False, shell_complete=record_ids)
@option("--person", "name", metavar="NAME", help=("Erase this person.", "抹除这个人。"))
@option("--dry-run", is_flag=True, help=("Only show what would go.", "只列出将被抹除的内容。"))
@option("--yes", "-y", is_flag=True, help=("Do not ask.", "不再询问。"))
def forget(call: Call, id: str | None, name: str | None, dry_run: bool, yes: bool) -> Reply:
    if bool(id) == bool(name):
        raise click.UsageError(tr("Give either ID or --person NAME.", "请给出 ID 或 --person 名字，二选一。"))
    if dry_run or not yes:
        preview = call.memory.forget(id, person=name, dry_run=True)
        if dry_run:
            return Reply(preview, lambda: _show_preview(preview))
        if not call.json:
            _show_preview(preview)
        call.confirm(tr("Erase all this for good?", "确定彻底抹除以上内容？"))
    done = call.memory.forget(id, person=name)

    def show() -> None:
        say((tr("Erased: ", "已抹除：") + _counts(done), "bold"))
        if yes:
            _show_caveats(done)

    return Reply(done, show)


def _show_preview(preview: Forgotten) -> None:
    say((tr("To erase: ", "将抹除：") + _counts(preview), "bold"))
    show_records(preview.going)
    if preview.dependents:
        say(
            tr(
                "These rest on it, and are withheld unless other evidence stands:",
                "这些记录以它为依据，若没有其他依据将暂不提供：",
            )
        )
        show_records(preview.dependents)
    if preview.paths:
        say(tr("It is also taken out of:", "还会从这些文件中清除："))
    for path in preview.paths[:_PREVIEWED]:
        say((f"  {path}", "dim"))
    if len(preview.paths) > _PREVIEWED:
        say(("  …", "dim"))
    _show_caveats(preview)


def _counts(result: Forgotten) -> str:
    others = (
        (result.cards, "card", "张卡片"),
        (result.messages, "captured message", "条捕获的消息"),
        (result.deferrals, "deferral", "条暂缓记录"),
        (result.files, "file", "个文件"),
    )
    listed = [count(result.records, "record", "条记录"), *(count(*each) for each in others if each[0])]
    return tr(", ", "、").join(listed)


def _show_caveats(result: Forgotten) -> None:
    if result.other_records:
        others = count(result.other_records, "other record", "条其他记录")
        say(
            tr(
                f"Kept, less the evidence or lines that hold it: {others}",
                f"{others}会保留，但相关的依据或行会被抹除",
            )
        )
    if result.left:
        ids = ", ".join(result.left)
        warn(
            tr(
                f"Not erased, though they say the same or may name them: {ids}",
                f"这些记录内容相同或可能提到此人，但不会被抹除：{ids}",
            )
        )
    say(tr("Out of memvet's reach:", "以下位置 memvet 无法清除，请自行处理："))
    for place in result.unreachable:
        say(f"  - {place}")
