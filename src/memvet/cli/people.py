"""People, the clerk, and forgetting."""

from typing import TYPE_CHECKING

import click

from memvet.cli.base import Call, Group, Reply, command, option
from memvet.cli.complete import record_ids
from memvet.cli.output import say, table, warn
from memvet.cli.views import count, show_records
from memvet.model.record import Record
from memvet.model.time import day_of
from memvet.text.fold import one_line
from memvet.text.language import label, tr

if TYPE_CHECKING:
    from memvet.model.cards import Proposal
    from memvet.people.directory import Deferred, Directory, Timeline
    from memvet.people.forget import Forgotten

_PREVIEWED = 20

person = Group("person", ("See what is remembered about people.", "查看关于人物的记忆。"), default="list")


@person.subcommand(
    "List people, deferrals and counts of abstentions.", "列出人物、暂缓的内容和放弃记录的次数。", name="list"
)
def list_people(call: Call) -> Reply:
    directory = call.memory.people()
    return Reply(directory, lambda: _show_directory(directory))


def _show_directory(directory: "Directory") -> None:
    if directory.people:
        table(
            ["id", tr("name", "名字"), tr("also called", "别称"), tr("records", "记录"), ""],
            (
                [
                    e.id,
                    e.name,
                    ", ".join(e.nicknames + e.aliases),
                    str(e.current),
                    one_line(e.summary or "", 60),
                ]
                for e in directory.people
            ),
        )
    else:
        example = tr(
            '"Ann is my manager" --kind person --subject Ann', '"王伟是我的主管" --kind person --subject 王伟'
        )
        say(
            tr("Nobody is on record. To add someone: ", "还没有人物记录。可以这样添加："),
            f"memvet remember {example}",
        )
    _show_deferrals(directory.deferrals)
    if any(directory.abstentions.values()):
        say()
        say((tr("Times an agent chose to record nothing", "智能体放弃记录的次数"), "bold"))
        table(
            ["", ""], ([str(total), _reason(code)] for code, total in directory.abstentions.items() if total)
        )


def _reason(code: str) -> str:
    return {
        "not_continuity_valued": tr("it would not matter later", "以后用不上"),
        "insufficient_owner_evidence": tr("you had not said enough", "你本人的话不足为据"),
        "bad_timing": tr("it was a bad moment", "时机不合适"),
        "authorization_boundary": tr("it was not the agent's to propose", "超出授权范围"),
        "already_registered_or_pending": tr("it was on record, or waiting", "已有记录或正在待审"),
        "privacy_boundary": tr("it was too private", "涉及隐私"),
    }[code]


def _show_deferrals(deferrals: list["Deferred"]) -> None:
    if deferrals:
        say()
        say((tr("Deferred", "暂缓的内容"), "bold"))
    for each in deferrals:
        say((each.id, "dim"), f"  {each.name}  {day_of(each.created_at)}")
        for message in each.messages:
            say(f"    “{one_line(message, 300)}”")
        confirm = tr(
            f"It rests on an attachment or a transcription. If it is accurate: memvet confirm {each.id}",
            f"它依据的是附件或转写内容。若内容无误：memvet confirm {each.id}",
        )
        draft = tr("To make its card now: memvet clerk", "现在就生成卡片：memvet clerk")
        say(("    " + (draft if each.status == "deferred" else confirm), "dim"))


@person.subcommand(
    "Show one person, with a timeline.\n\nNAME may be a nickname, an alias, or the id that tells namesakes apart.",
    "查看一个人及其时间线。\n\nNAME 也可以是昵称、别名，或用来区分同名者的 id。",
    name="show",
    examples=[("memvet person show Ann Lee", "memvet person show 王伟")],
)
@click.argument("name", nargs=-1, required=True)
def show_person(call: Call, name: tuple[str, ...]) -> Reply:
    found = call.memory.person(" ".join(name))
    return Reply(found, lambda: _show_person(found))


def _show_person(found: "Timeline") -> None:
    say((found.name, "bold"), (f"  {found.id}", "dim"))
    for title, names in ((label("nickname"), found.nicknames), (label("alias"), found.aliases)):
        if names:
            say(title, tr(": ", "："), ", ".join(names))
    for record in (each for each in found.records if "name" not in each.details):
        say(f"- {one_line(record.text)}")
    say()
    say((tr("Timeline", "时间线"), "bold"))
    for record in found.timeline:
        _show_moment(record)


def _show_moment(record: Record) -> None:
    from memvet.people.card import whose_words

    when, said, duration = map(record.details.get, ("occurred_at", "said_on", "duration"))
    when = tr(f"{when} (as said on {said})", f"{when}（说于 {said}）") if said else when
    noted = tr(f"noted {day_of(record.starts)}", f"记于 {day_of(record.starts)}")
    status = None if record.status == "active" else label(record.status)
    notes = (label(record.details.get("type", "fact")), duration, status, record.id)
    say(one_line(when or noted), "  ", one_line(record.text))
    say((f"    {one_line(' · '.join(filter(None, notes)))}", "dim"))
    for evidence in record.source:
        say((f"    {one_line(whose_words(evidence), 300)}", "dim"))


@command(
    "Make cards of deferred notes, from your own words.\n\nThe clerk reads only the messages that each deferral "
    "cites. The cards wait for your review like any other.",
    "用你的原话，把暂缓的内容做成卡片。\n\n只读取每条暂缓记录所指的消息。生成的卡片同样需要你审阅。",
    examples=["memvet clerk", "memvet clerk --withdraw a1b2"],
)
@option(
    "--withdraw", metavar="ID", help=("Drop this deferral instead.", "不生成卡片，而是撤回这条暂缓记录。")
)
def clerk(call: Call, withdraw: str | None) -> Reply:
    if withdraw:
        from memvet.people import deferrals

        with call.memory._store() as store:
            id = deferrals.withdraw(store, withdraw).id
        return Reply(
            {"status": "withdrawn", "deferral_id": id}, lambda: say(tr(f"Withdrew {id}.", f"已撤回 {id}。"))
        )
    cards, waiting = call.memory.clerk(), call.memory.people().deferrals
    return Reply({"proposals": cards, "deferrals": waiting}, lambda: _show_cards(cards, waiting))


def _show_cards(cards: list["Proposal"], waiting: list["Deferred"]) -> None:
    from memvet.people.card import lines

    for change in (change for card in cards for change in card.changes):
        first, *rest = lines(change)
        say((change.id, "dim"), "  ", first, *(f"\n    {line}" for line in rest))
    made = count(len(cards), "card", "张卡片")
    next_step = tr(f"Made {made}. To decide: memvet review", f"已生成 {made}。请审阅：memvet review")
    say(next_step if cards else tr("There was nothing new to make a card of.", "没有需要做成卡片的新内容。"))
    _show_deferrals(waiting)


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
            return Reply(preview, lambda: _show_forgotten(preview))
        if not call.json:
            _show_forgotten(preview)
        call.confirm(tr("Erase all this for good?", "确定彻底抹除以上内容？"))
    done = call.memory.forget(id, person=name)
    return Reply(done, lambda: _show_forgotten(done, caveats=yes))


def _show_forgotten(result: "Forgotten", *, caveats: bool = True) -> None:
    counts = (
        (result.records, "record", "条记录"),
        (result.cards, "card", "张卡片"),
        (result.messages, "captured message", "条捕获的消息"),
        (result.deferrals, "deferral", "条暂缓记录"),
        (result.files, "file", "个文件"),
    )
    listed = tr(", ", "、").join(count(*each) for each in counts if each[0] or each[1] == "record")
    previews = result.status == "preview"
    say(
        (
            tr(f"To erase: {listed}", f"将抹除：{listed}")
            if previews
            else tr(f"Erased: {listed}", f"已抹除：{listed}"),
            "bold",
        )
    )
    show_records(result.going)
    paths = [path for path in result.paths if path[-15:-3] not in result.ids]
    if paths:
        say(
            tr(
                "Besides the records' own files, it is taken out of:",
                "除记录自己的文件外，还会从这些文件中清除：",
            )
        )
    for path in paths[:_PREVIEWED] + ["…"] * (len(paths) > _PREVIEWED):
        say((f"  {path}", "dim"))
    if caveats:
        _show_caveats(result)


def _show_caveats(result: "Forgotten") -> None:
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
                f"Not erased, though they say the same or name a namesake: {ids}",
                f"内容相同或提到同名者、但不会抹除的记录：{ids}",
            )
        )
    say(tr("Out of memvet's reach:", "memvet 无法触及："))
    for place in result.unreachable:
        say(f"  - {place}")
