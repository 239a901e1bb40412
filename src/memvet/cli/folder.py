"""The folder and the ledger: sync, check, rebuild and backup."""

import sys

import click

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import show_changes, show_findings, show_receipt, show_warnings, with_records
from memvet.cli.terminal import progress_bar, say, warn
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model.describe import count, dotted
from memvet.model.reports import Exchanged, Finding, Rebuilt, Synced


@command(
    "Sync with your other machines, and take in edits of the files.\n\n"
    "With a remote, which is an empty private git repository at first, your homes come to hold the same records. "
    "A file changed by an editor, `git pull` or an agent becomes a card: it is never overwritten, and never served "
    "unreviewed. Missing files are written again.",
    "与你的其他机器同步，并读入对文件的修改。\n\n"
    "设置远程仓库（起初应是一个空的私有 git 仓库）后，各台机器会拥有相同的记录。"
    "被编辑器、`git pull` 或智能体改过的文件会变成卡片：不会被覆盖，未经审阅也不会提供。缺失的文件会重新写出。",
    examples=["memvet sync", "memvet sync --accept", "memvet sync --remote git@github.com:YOU/memory.git"],
)
@option("--accept", is_flag=True, help=("Accept the edits in the same step.", "同时采纳这些修改。"))
@option(
    "--remote",
    metavar="URL",
    help=(
        'Use this private git remote from now on; "" for none.',
        '从现在起使用这个私有 git 远程仓库；写 "" 则不再使用。',
    ),
)
def sync(call: Call, accept: bool, remote: str | None) -> Reply:
    if remote and remote != call.memory.config().sync_remote:
        _say_what_is_sent(call)
    synced = call.memory.sync(accept=accept, remote=remote)
    if remote == "":
        warn(
            tr(
                "This home no longer syncs. The remote keeps what was sent.",
                "本机不再同步。已发送的内容仍保留在远程仓库。",
            )
        )
    return Reply(synced, lambda: _show_synced(synced))


def _say_what_is_sent(call: Call) -> None:
    people = tr(
        "Records about people stay here, unless you run `memvet config set sync_people true`.",
        "有关人物的记录留在本机，除非你运行 `memvet config set sync_people true`。",
    )
    if call.memory.config().sync_people:
        people = tr("Records about people are sent too.", "有关人物的记录也会发送。")
    warn(
        tr(
            "This sends your profile and every project's records, with their history and the projects' addresses, "
            f"unencrypted. Use a private repository. Messages, cards and tokens are never sent. {people}",
            "将以明文发送你的个人情况和所有项目的记录，连同历史和项目地址，请使用私有仓库。"
            f"消息、卡片和令牌从不发送。{people}",
        )
    )
    call.confirm(tr("Go on?", "继续吗？"), yes=call.json or not sys.stdin.isatty())


def _show_exchanged(done: Exchanged) -> None:
    show_findings(done.findings)
    counts = dotted(
        tr(f"sent {done.sent:,}", f"发送 {done.sent:,} 条"),
        tr(f"received {done.received:,}", f"收到 {done.received:,} 条"),
        tr(f"erased {done.erased:,}", f"抹除 {done.erased:,} 条") if done.erased else None,
        tr(f"{done.kept_here:,} about people kept here", f"{done.kept_here:,} 条有关人物的留在本机")
        if done.kept_here
        else None,
    )
    say((tr(f"In sync with {done.url}: {counts}.", f"已与 {done.url} 同步：{counts}。"), "green"))
    if done.receipt:
        show_warnings(done.receipt)
    if done.rivals:
        warn(
            tr(
                f"Changed on two machines: {done.rivals:,}. Choose in `memvet review`.",
                f"有 {done.rivals:,} 处在两台机器上都被改动。请在 `memvet review` 中选择。",
            )
        )


def _show_synced(synced: Synced) -> None:
    show_changes(synced.changes)
    show_findings(synced.findings)
    if synced.receipt and synced.receipt.records:
        show_receipt(synced.receipt, with_records(tr("Accepted", "已采纳"), synced.receipt.records))
    elif synced.changes:
        waiting = count(len(synced.changes), "edit", "处修改")
        say(tr(f"{waiting} to decide: `memvet review`.", f"{waiting}待审：`memvet review`。"))
    elif not (synced.findings or synced.remote):
        say(tr("The folder and the ledger agree.", "文件夹与账本一致。"))
    if synced.remote:
        _show_exchanged(synced.remote)


@command(
    "Look for damage, broken files and stale records.\n\n"
    "Each finding comes with its mend. The exit status is 1 if any is more than a warning.",
    "检查损坏、有误的文件和来源已变的记录。\n\n每项发现都附有处理方法。只要有一项不只是提醒，退出码就是 1。",
    examples=["memvet check", 'memvet check --command "npm install"'],
)
@option(
    "--command",
    "script",
    metavar="COMMAND",
    help=(
        "Only try this shell command against the rules. It is not run; the status is 1 if it would be held or blocked.",
        "只用规则试一试这条 shell 命令。命令不会运行；若会被暂缓或阻止，退出码为 1。",
    ),
)
@option(
    "--path", metavar="FILE", help=("The same for an edit of this file.", "同上，试的是对这个文件的修改。")
)
def check(call: Call, script: str | None, path: str | None) -> Reply:
    if script is not None or path is not None:
        return _tried(call, script or "", path or "")
    findings = call.memory.check()
    faults = [finding for finding in findings if not finding.warning]
    return Reply(_checked(findings, faults), lambda: _show_checked(findings), failed=bool(faults))


def _tried(call: Call, script: str, path: str) -> Reply:
    from memvet.handles.hooks.trial import would_fire
    from memvet.model.triggers import BLOCKED, GIVEN, HELD

    firings = would_fire(call.memory, script, path)
    words = {
        BLOCKED: tr("Blocked", "会被阻止"),
        HELD: tr("Held once", "会被暂缓一次"),
        GIVEN: tr("Given", "会提供给智能体"),
    }
    status = next(
        (each for each in (BLOCKED, HELD) if any(firing.effect == each for firing in firings)), "ok"
    )

    def show() -> None:
        for firing in firings:
            say((words[firing.effect], "bold"), f"  {firing.record.id}  {one_line(firing.record.text)}")
        if not firings:
            say(tr("No rule bears on it.", "没有相关的规则。"))

    rules = [{"id": each.record.id, "text": each.record.text, "effect": each.effect} for each in firings]
    return Reply({"status": status, "rules": rules}, show, failed=status != "ok")


def _checked(findings: list[Finding], faults: list[Finding]) -> dict[str, object]:
    problems = [{"code": fault.code, "message": fault.message} for fault in faults]
    return {"status": "refused" if faults else "ok", "problems": problems, "findings": findings}


def _show_checked(findings: list[Finding]) -> None:
    show_findings(findings)
    if not findings:
        say((tr("All is well.", "一切正常。"), "green"))


@command(
    "Restore the ledger from the Markdown folder.\n\n"
    "It shows what it would restore, and asks. Records that the ledger has are left alone, and a damaged ledger "
    "is set aside, not deleted.",
    "从 Markdown 文件夹恢复账本。\n\n先预览将恢复的内容，再请你确认。账本中已有的记录不受影响；损坏的账本会另存，不会删除。",
    examples=["memvet rebuild", "memvet rebuild --yes"],
)
@option("--yes", is_flag=True, help=("Do not ask.", "不再询问。"))
@option("--dry-run", is_flag=True, help=("Only show what would be restored.", "只预览将恢复的内容。"))
def rebuild(call: Call, yes: bool, dry_run: bool) -> Reply:
    if dry_run or not yes:
        with progress_bar() as progress:
            preview = call.memory.rebuild(dry_run=True, progress=progress)
        if dry_run or (preview.present and not preview.records):
            return Reply(preview, lambda: _show_preview(preview))
        if not call.json:
            _show_preview(preview)
        call.confirm(tr("Rebuild?", "要重建吗？"))
    with progress_bar() as progress:
        rebuilt = call.memory.rebuild(progress=progress)
    return Reply(rebuilt, lambda: _show_rebuilt(rebuilt, previewed=not yes))


def _show_preview(preview: Rebuilt) -> None:
    lacking = count(preview.records, "record", "条记录")
    say(
        tr(
            f"{lacking} to restore; the ledger has {preview.present:,} already.",
            f"将恢复 {lacking}；账本中已有 {preview.present:,} 条。",
        )
    )
    _show_left_out(preview)


def _show_left_out(rebuilt: Rebuilt) -> None:
    show_findings(rebuilt.findings)
    absent = tr("; ", "；").join(rebuilt.not_in_folder)
    say((tr(f"The folder does not hold: {absent}.", f"文件夹中不含：{absent}。"), "dim"))


def _show_rebuilt(rebuilt: Rebuilt, *, previewed: bool) -> None:
    if not previewed:
        _show_left_out(rebuilt)
    restored = count(rebuilt.records, "record", "条记录")
    headline = tr(f"Restored {restored}.", f"已恢复 {restored}。")
    if rebuilt.receipt:
        show_receipt(rebuilt.receipt, headline)
    else:
        say(headline)


@command(
    "Copy the ledger, the folder and the settings.\n\n"
    "It is safe while agents are writing. The copy goes beside the home unless you name a new folder, and is itself "
    "a home: point MEMVET_HOME at it.",
    "备份账本、文件夹和设置。\n\n智能体正在写入时也可以备份。未指定新文件夹时，副本放在记忆库旁边。"
    "副本本身就是一个记忆库，把 MEMVET_HOME 指向它即可使用。",
    examples=["memvet backup", "memvet backup ~/backups/memvet-october"],
)
@click.argument("folder", required=False, type=click.Path(readable=False))
def backup(call: Call, folder: str | None) -> Reply:
    path = call.memory.backup(folder)
    return Reply({"path": path}, lambda: say(tr(f"Copied to {path}", f"已备份到 {path}")))
