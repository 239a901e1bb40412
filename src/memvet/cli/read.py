"""Reading: recall, context, list, show and log."""

from datetime import datetime
from typing import Any

import click

from memvet.cli import complete
from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import show_records
from memvet.cli.terminal import fields, say, say_beside, table
from memvet.frozen import replace
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model.describe import (
    acceptance,
    content_rows,
    dotted,
    event_notes,
    field_rows,
    not_recorded,
    scope_label,
    who,
)
from memvet.model.frame import nothing_recorded, notice_line, source_of, was_searched, weak_match
from memvet.model.record import STATUSES, Evidence, Record
from memvet.model.reports import Explained
from memvet.model.results import Answer, Event

_kind = option(
    "--kind", metavar="KIND", shell_complete=complete.kinds, help=("Only this kind.", "只看这种类型。")
)
_tag = option("--tag", help=("Only records with this tag.", "只看带这个标签的记录。"))
_role = option("--role", metavar="NAME", help=("Include this role's records.", "同时包含这个角色的记录。"))
_COUNT = click.IntRange(1, 10**9)
_ALWAYS_SHOWN = ("valid_from", "valid_until", "owner", "write_reason", "verified_at")


@command(
    "Search what holds now, in this scope.\n\n"
    "Each record comes with its id, scope and source. One whose evidence no longer stands is withheld, with "
    "a notice.",
    "搜索当前范围内此刻有效的记忆。\n\n每条记录都附有 id、范围和来源。"
    "若依据已不成立，该记录暂不提供，并会给出提示。",
    examples=[
        ('memvet recall "how long is a quote valid?"', 'memvet recall "报价多久有效"'),
        ("memvet recall quotes --as-of 2026-09-01", "memvet recall 报价 --as-of 2026年9月1日"),
        ("memvet recall quotes --history", "memvet recall 报价 --history"),
    ],
)
@click.argument("query", nargs=-1, required=True, metavar="QUERY")
@option(
    "--limit",
    type=int,
    default=10,
    metavar="N",
    show_default=True,
    help=("At most this many records.", "最多返回多少条。"),
)
@option(
    "--as-of",
    metavar="DATE",
    help=("What was true on that day, as we know it now.", "查询那一天有效的内容（以现在掌握的情况为准）。"),
)
@option(
    "--history", is_flag=True, help=("Include the past, labelled as such.", "同时包含历史记录，并加以标注。")
)
@_role
@_kind
@_tag
@option("--everywhere", is_flag=True, help=("Search all your projects.", "搜索你的所有项目。"))
def recall(call: Call, query: tuple[str, ...], **narrowing: Any) -> Reply:
    answer = call.memory.recall(" ".join(query), **narrowing)
    return Reply(answer, lambda: _show_answer(answer))


def _show_answer(answer: Answer) -> None:
    for hit in answer.hits:
        show_records([hit], whole=True)
        if hit.id in answer.weak:
            say_beside(" " * (len(hit.id) + 2), (weak_match(), "yellow"))
    if not answer.hits and was_searched(answer):
        say(nothing_recorded())
    for notice in answer.notices:
        say((notice_line(notice, answer.hits), "yellow"))


@command(
    "Print what an agent should know at the start.\n\n"
    "Profile and rules come first, then the open handoff, then what matches the task. What does not fit is counted.",
    "输出智能体在开始时应当知道的内容。\n\n先是个人情况和规则，然后是未完成的交接，再是与任务相关的记录。"
    "放不下的只给出数量。",
    examples=[
        "memvet context",
        (
            'memvet context --task "draft a quote" --budget 2000',
            'memvet context --task "起草报价" --budget 2000',
        ),
    ],
)
@_role
@option("--task", help=("What the agent is about to do.", "智能体即将做的事。"))
@option(
    "--budget",
    type=int,
    metavar="CHARS",
    help=(
        "At most this many characters. By default, the context_budget setting.",
        "最多多少个字符。默认取 context_budget 设置。",
    ),
)
def context(call: Call, **wanted: Any) -> Reply:
    given = call.memory.context(**wanted)
    return Reply(given, lambda: say(given.text))


@command(
    "Browse the records, newest first.",
    "浏览记录，最新的在前。",
    examples=["memvet list --kind rule", "memvet list --status candidate --everywhere"],
)
@_kind
@option(
    "--status",
    default="active",
    metavar="STATUS",
    shell_complete=complete.words(*STATUSES, "all"),
    help=(
        f"One of {', '.join(STATUSES)}, or all. By default, active.",
        f"可选 {'、'.join(STATUSES)} 或 all。默认为 active。",
    ),
)
@_tag
@option("--everywhere", is_flag=True, help=("Include other projects.", "同时包含其他项目。"))
@option("--limit", type=_COUNT, metavar="N", help=("At most this many records.", "最多显示多少条。"))
def list_(call: Call, **narrowing: Any) -> Reply:
    records = call.memory.records(**narrowing)
    return Reply({"records": records}, lambda: _show_list(call, records))


def _show_list(call: Call, records: list[Record]) -> None:
    if records:
        stale = {each.id for each in call.memory.stale()}
        show_records(replace(each, status="stale") if each.id in stale else each for each in records)
    else:
        wider = "`memvet list --status all --everywhere`"
        say(
            tr(
                f"No such records here. {wider} shows all there are.",
                f"这里没有这样的记录。{wider} 可查看全部。",
            )
        )


@command(
    "Explain one record: its evidence, acceptance and history.\n\n"
    "It also explains a suggestion that nobody accepted. The start of an id is enough, here and everywhere.",
    "解释一条记录：依据、采纳情况和历史。\n\n也能解释未被采纳的建议。id 只需写出开头几位，其他命令也一样。",
    examples=["memvet show ID"],
)
@click.argument("id", shell_complete=complete.any_ids)
def show(call: Call, id: str) -> Reply:
    record = call.memory.show(id)
    return Reply(record, lambda: _explain(record))


def _explain(record: Explained) -> None:
    say_beside("", (record.text, "bold"))
    say()
    withheld = record.why_stale and tr("withheld: ", "暂不提供：") + record.why_stale
    fields(
        [
            ("Id", record.id),
            (tr("Status", "状态"), dotted(label(record.status), withheld or None)),
            (tr("Kind", "类型"), label(record.kind)),
            (tr("Scope", "范围"), scope_label(record.scope)),
            (tr("Source", "来源"), "\n".join(map(_evidence, record.source)) or not_recorded()),
            (tr("Accepted by", "采纳人"), acceptance(record)),
            *field_rows(record, always=_ALWAYS_SHOWN),
            *content_rows(record),
        ]
    )
    if record.dependents:
        say("\n", (tr("What rests on it", "以它为依据的记录"), "bold"))
        show_records(record.dependents)
    if record.history:
        say("\n", (tr("Other versions", "其他版本"), "bold"))
        show_records(record.history)
    if record.events:
        say("\n", (tr("What was done", "操作记录"), "bold"))
        _show_events(record.events)


def _evidence(evidence: Evidence) -> str:
    checked = label("verified") if evidence.verified else None
    about = dotted(source_of(evidence), evidence.command, checked, label(evidence.basis))
    return f"{about}\n> {one_line(evidence.quote)}" if evidence.quote else about


@command(
    "Show who did what, newest first.\n\nThe audit log holds ids, codes and counts, never the text of a memory.",
    "查看谁做了什么，最新的在前。\n\n审计日志只含 id、代码和数量，从不包含记忆的内容。",
    examples=["memvet log --limit 20"],
)
@option(
    "--limit",
    type=_COUNT,
    default=100,
    metavar="N",
    show_default=True,
    help=("At most this many events.", "最多显示多少条。"),
)
def log(call: Call, limit: int) -> Reply:
    events = call.memory.log(limit)
    return Reply(
        {"events": events},
        lambda: _show_events(events) if events else say(tr("Nothing has happened yet.", "还没有任何操作。")),
    )


def _show_events(events: list[Event]) -> None:
    table((tr("When", "时间"), tr("Receipt", "回执"), tr("What", "操作")), map(_event_row, events))


def _event_row(event: Event) -> tuple[str, str, str]:
    when = datetime.fromisoformat(event.at).astimezone().strftime("%Y-%m-%d %H:%M")
    records = " ".join(event.records[:3]) + (" ..." if event.records[3:] else "")
    what = dotted(
        label(event.action), who(event.actor), scope_label(event.scope), records, *event_notes(event)
    )
    return when, event.receipt or "", what
