"""What the owner writes directly: remember, retire, revoke and restore."""

from typing import Any

import click

from memvet.cli import complete
from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import show_outcome, show_receipt
from memvet.language.messages import tr
from memvet.model.kinds import KINDS
from memvet.model.results import Receipt

_id = click.argument("id", shell_complete=complete.record_ids)
_reason = option("--reason", help=("Why; it is kept with the record.", "原因，会随记录保存。"))


@command(
    "Save something, in one step.\n\n"
    "What you type is already your decision, so it needs no review. Write one statement that makes sense on its "
    "own. Secrets are refused.",
    "一步保存一条记忆。\n\n你亲手输入的内容就是你的决定，无需再审阅。请写一句能独立看懂的话。密钥等机密会被拒收。",
    examples=[
        (
            'memvet remember "I write in British English" --kind preference',
            'memvet remember "我习惯先看结论" --kind preference',
        ),
        (
            'memvet remember "Quotes are valid for 7 days" --replaces ID --from 2026-10-01',
            'memvet remember "报价有效期为 7 天" --replaces ID --from 2026-10-01',
        ),
        (
            'memvet remember "Never force-push" --command "git push --force" --enforce block',
            'memvet remember "禁止强制推送" --command "git push --force" --enforce block',
        ),
        (
            'memvet remember "We use pnpm" --source README.md --quote "Install with pnpm"',
            'memvet remember "我们用 pnpm" --source README.md --quote "请用 pnpm 安装"',
        ),
    ],
)
@click.argument("text", required=False)
@option(
    "--kind",
    metavar="KIND",
    shell_complete=complete.kinds,
    help=(f"One of {', '.join(KINDS)}. By default, note.", f"可选 {'、'.join(KINDS)}。默认为 note。"),
)
@option(
    "--scope",
    metavar="SCOPE",
    shell_complete=complete.words("global", "project"),
    help=(
        "global, project:NAME or role:NAME. By default this project; global for profile kinds.",
        "global、project:名称 或 role:名称。默认为当前项目；个人情况类默认为 global。",
    ),
)
@option("--subject", help=("Whom or what it is about.", "它说的是谁或什么。"))
@option(
    "--key",
    help=(
        "The slot that it fills. One record at a time holds a key.",
        "它对应的事项（如“报价有效期”）。同一事项同时只有一条记录生效。",
    ),
)
@option("--tag", "tags", multiple=True, help=("A tag; may be repeated.", "标签，可重复给出。"))
@option(
    "--keyword",
    "keywords",
    multiple=True,
    metavar="WORD",
    help=(
        "Another word by which it will be sought; may be repeated.",
        "会用来查找它的其他说法，可重复给出。",
    ),
)
@option(
    "--command",
    "commands",
    multiple=True,
    metavar="PATTERN",
    help=(
        'A command that it bears on: a program and some of its arguments, as "git push --force". May be repeated.',
        '与它有关的命令：程序名加部分参数，如 "git push --force"。可重复给出。',
    ),
)
@option(
    "--path",
    "paths",
    multiple=True,
    metavar="GLOB",
    help=(
        "Files that it bears on, from the project's root. May be repeated.",
        "与它有关的文件，从项目根目录算起。可重复给出。",
    ),
)
@option(
    "--enforce",
    metavar="remind|block",
    shell_complete=complete.words("remind", "block"),
    help=(
        "remind (the default) gives an agent the rule once; block denies the command or the edit every time. "
        'To change these three alone, give --replaces and no TEXT; --command "" lifts the commands.',
        "remind（默认）只提醒智能体一次；block 每次都阻止该命令或修改。"
        '只改这三项时，给出 --replaces 并省略 TEXT；--command "" 可去掉命令。',
    ),
)
@option("--from", "valid_from", metavar="DATE", help=("The first day on which it holds.", "生效的第一天。"))
@option(
    "--until", "valid_until", metavar="DATE", help=("The last day on which it holds.", "有效的最后一天。")
)
@option(
    "--replaces",
    metavar="ID",
    shell_complete=complete.record_ids,
    help=(
        'The record whose place it takes. Its kind, scope, subject, key and tags carry over; --key "" drops the key.',
        '被它替换的记录。类型、范围、主体、键和标签会沿用；写 --key "" 可去掉键。',
    ),
)
@option(
    "--source",
    metavar="FILE",
    type=click.Path(readable=False),
    help=(
        "A file that holds the quote. The record is withheld once it no longer does.",
        "含有引文的文件。文件中不再有该引文时，记录将暂不提供。",
    ),
)
@option("--quote", help=("The words that back it.", "作为依据的原文。"))
def remember(call: Call, text: str | None, **fields: Any) -> Reply:
    given = {name: value for name, value in fields.items() if value not in (None, ())}
    if text is None and not ("replaces" in given and given.keys() & {"commands", "paths", "enforce"}):
        raise click.MissingParameter(param_type="argument", param_hint="'TEXT'")
    outcome = call.memory.remember(text or "", **given)
    return Reply(outcome, lambda: show_outcome(outcome), failed=outcome.status == "refused")


@command(
    "Archive a record that is finished.\n\nIt stays in the history, and `--as-of` still finds it for earlier days.",
    "归档一条已经结束的记录。\n\n它仍留在历史中，用 `--as-of` 查询更早的日期时仍能找到。",
    examples=[('memvet retire ID --reason "The launch is over"', 'memvet retire ID --reason "发布已结束"')],
)
@_id
@_reason
def retire(call: Call, id: str, reason: str | None) -> Reply:
    return _done(call, id, call.memory.retire(id, reason=reason), tr("Retired: ", "已归档："))


@command(
    "Revoke a record that was wrong.\n\nIt stays in the history, but is not served for any day.",
    "撤销一条本来就错的记录。\n\n它仍留在历史中，但无论查询哪一天都不再提供。",
    examples=[
        ('memvet revoke ID --reason "I misread the contract"', 'memvet revoke ID --reason "看错了合同"')
    ],
)
@_id
@_reason
def revoke(call: Call, id: str, reason: str | None) -> Reply:
    return _done(call, id, call.memory.revoke(id, reason=reason), tr("Revoked: ", "已撤销："))


@command(
    "Make a record from the history hold again.",
    "让历史中的一条记录重新生效。",
    examples=["memvet list --status all", "memvet restore ID"],
)
@_id
def restore(call: Call, id: str) -> Reply:
    return _done(call, id, call.memory.restore(id), tr("Restored: ", "已恢复："))


def _done(call: Call, id: str, receipt: Receipt, lead: str) -> Reply:
    return Reply(receipt, lambda: show_receipt(receipt, lead + call.memory.show(id).text))
