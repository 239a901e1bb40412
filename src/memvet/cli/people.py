"""`person` and `clerk`."""

import click

from memvet.cli.base import Call, Group, Reply, command, option
from memvet.cli.terminal import say, table
from memvet.handles.oversight import Oversight
from memvet.handles.review import CardDisplay
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model.cards import Proposal
from memvet.model.describe import count, whose_words
from memvet.model.kinds.person import About
from memvet.model.people import Deferred, Directory, Timeline
from memvet.model.record import Record
from memvet.model.time import day_of

person = Group("person", ("See what is remembered about people.", "查看关于人物的记忆。"), default="list")


@person.subcommand(
    "List people, deferrals and counts of abstentions.", "列出人物、暂缓的内容和放弃记录的次数。", name="list"
)
def list_people(call: Call) -> Reply:
    directory = call.memory.people()
    return Reply(directory, lambda: _show_directory(directory))


def _show_directory(directory: Directory) -> None:
    if directory.people:
        rows = (
            [
                each.id,
                each.name,
                ", ".join(each.nicknames + each.aliases),
                str(each.current),
                one_line(each.summary or "", 60),
            ]
            for each in directory.people
        )
        table(["id", tr("name", "名字"), tr("also called", "别称"), tr("records", "记录"), ""], rows)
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


def _show_deferrals(waiting: list[Deferred]) -> None:
    if waiting:
        say()
        say((tr("Deferred", "暂缓的内容"), "bold"))
    for each in waiting:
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


def _show_person(found: Timeline) -> None:
    say((found.name, "bold"), (f"  {found.id}", "dim"))
    for title, names in ((label("nickname"), found.nicknames), (label("alias"), found.aliases)):
        if names:
            say(title, tr(": ", "："), ", ".join(names))
    for record in (each for each in found.records if not About.of(each).name):
        say(f"- {one_line(record.text)}", (_whose(record), "dim"))
    say()
    say((tr("Timeline", "时间线"), "bold"))
    for record in found.timeline:
        _show_moment(record)


def _whose(record: Record) -> str:
    bases = {each.basis for each in record.source}
    if "quoted_third_party" in bases:
        return tr(" (passed on)", "（转述）")
    return tr(" (your view)", "（你的看法）") if "user_assessment" in bases else ""


def _show_moment(record: Record) -> None:
    about = About.of(record)
    when, said, duration = about.occurred_at, about.said_on, about.duration
    when = tr(f"{when} (as said on {said})", f"{when}（说于 {said}）") if said else when
    noted = tr(f"noted {day_of(record.starts)}", f"记于 {day_of(record.starts)}")
    status = None if record.status == "active" else label(record.status)
    notes = (label(About.of(record).type or "fact"), duration, status, record.id)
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
        id = Oversight(call.memory).withdraw_deferral(withdraw)
        return Reply(
            {"status": "withdrawn", "deferral_id": id}, lambda: say(tr(f"Withdrew {id}.", f"已撤回 {id}。"))
        )
    cards, waiting = call.memory.clerk(), call.memory.people().deferrals
    return Reply({"proposals": cards, "deferrals": waiting}, lambda: _show_cards(cards, waiting))


def _show_cards(cards: list[Proposal], waiting: list[Deferred]) -> None:
    for change in (change for card in cards for change in card.changes):
        first, *rest = CardDisplay("person").row(change).prose
        say((change.id, "dim"), "  ", first, *(f"\n    {line}" for line in rest))
    made = count(len(cards), "card", "张卡片")
    next_step = tr(f"Made {made}. To decide: memvet review", f"已生成 {made}。请审阅：memvet review")
    say(next_step if cards else tr("There was nothing new to make a card of.", "没有需要做成卡片的新内容。"))
    _show_deferrals(waiting)
