"""The folder and the ledger: sync, check, rebuild and backup."""

import click

from memvet.cli.base import Call, Reply, command, option
from memvet.cli.results import show_changes, show_findings, show_receipt, with_records
from memvet.cli.terminal import progress_bar, say
from memvet.core.serve.describe import count
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model.reports import Finding, Rebuilt, Synced


@command(
    "Turn edits to the Markdown files into a card.\n\n"
    "A file changed by an editor, `git pull` or an agent is never overwritten, and never served unreviewed. "
    "Missing files are written again.",
    "把对 Markdown 文件的修改变成一张卡片。\n\n"
    "被编辑器、`git pull` 或智能体改过的文件不会被覆盖，未经审阅也不会提供。缺失的文件会重新写出。",
    examples=["memvet sync", "memvet sync --accept"],
)
@option("--accept", is_flag=True, help=("Accept the edits in the same step.", "同时采纳这些修改。"))
def sync(call: Call, accept: bool) -> Reply:
    synced = call.memory.sync(accept=accept)
    return Reply(synced, lambda: _show_synced(synced))


def _show_synced(synced: Synced) -> None:
    show_changes(synced.changes)
    show_findings(synced.findings)
    if synced.receipt and synced.receipt.records:
        show_receipt(synced.receipt, with_records(tr("Accepted", "已采纳"), synced.receipt.records))
    elif synced.changes:
        waiting = count(len(synced.changes), "edit", "处修改")
        say(tr(f"{waiting} to decide: `memvet review`.", f"{waiting}待审：`memvet review`。"))
    elif not synced.findings:
        say(tr("The folder and the ledger agree.", "文件夹与账本一致。"))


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
