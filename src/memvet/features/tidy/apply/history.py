"""memory-history/: the original index, and the table of what was decided."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from memvet.core.decide.write import Write
from memvet.features.tidy.card.rows import row_of
from memvet.features.tidy.payloads import TidyRow, TidyTable
from memvet.features.tidy.read.index import Index
from memvet.language.messages import label, tr
from memvet.model.cards import Change, Proposal
from memvet.model.describe import tidy_action
from memvet.model.errors import MemvetError
from memvet.sources.text import file_digest
from memvet.storage.atomic import write_file
from memvet.storage.folder.markdown import inline
from memvet.storage.store import Store

_SUMMARY = 160


def original(card: Proposal) -> Index:
    """The index as the card found it, saved byte for byte before the first rewrite."""
    path, saved = Path(TidyTable.of(card).path), Path(TidyTable.of(card).original)
    found = Index(saved if saved.exists() else path)
    if found.digest != TidyTable.of(card).digests[0]:
        raise MemvetError(
            "file_changed",
            tr(
                f"The saved original, {saved}, is missing or has changed. Run `memvet tidy` again.",
                f"保存的原文件 {saved} 已丢失或被改动。请重新运行 `memvet tidy`。",
            ),
        )
    if not (ignore := saved.with_name(".gitignore")).exists():
        write_file(ignore, "*\n", private=False)
    if not saved.exists():
        write_file(saved, found.data)
    return found


def replace_file(write: Write, card: Proposal, path: Path, data: bytes) -> None:
    """Write a file so that undoing the decision brings back what it held."""
    kept = None
    if path.exists():
        before, saved = path.read_bytes(), Path(TidyTable.of(card).original)
        is_original = file_digest(before) == TidyTable.of(card).digests[0]
        kept = saved if is_original else saved.with_name(f"{path.name}.{write.id}.undo")
        if not is_original:
            write_file(kept, before)
    fresh = path.with_name(f".{write.id}.partial")
    write_file(fresh, data)
    if kept:
        shutil.copymode(path, fresh)
    fresh.replace(path)
    write.touch_file(path, kept)


def review_table(store: Store, card: Proposal, changes: Sequence[Change]) -> str:
    rows = sorted(
        (each for each in changes if each.state != "withdrawn"), key=lambda each: TidyRow.of(each).place
    )
    name, saved = (inline(Path(each).name) for each in (TidyTable.of(card).path, TidyTable.of(card).original))
    owner, today = inline(store.owner), store.today().iso
    columns = tr(
        "Entry|Line|Old|New|Source and version|Accepted by|Effective|Decision|Record|Replaced",
        "条目|行|旧摘要|新摘要|来源与版本|采纳人|生效日期|决定|记录|替代了",
    )
    checks = [
        [each["question"], each["answer"], ", ".join(each["sources"]), tr("passed", "通过")]
        for each in TidyTable.of(card).checks
    ]
    blocks = [
        tr(f"# Review of {name}", f"# {name} 审阅表"),
        tr(
            f"Card {card.id}, last decided by {owner} on {today}. Lines are those of {saved}.",
            f"卡片 {card.id}，由 {owner} 于 {today} 最后处理。行号对应 {saved}。",
        ),
        _table(columns, [_cells(store, each) for each in rows]),
        tr("## Trace checks", "## 追溯检查"),
        _table(tr("Question|Answer|Sources opened|Result", "问题|回答|打开的来源|结果"), checks),
    ]
    return "\n\n".join(blocks) + "\n"


def _table(columns: str, rows: Sequence[Sequence[str]]) -> str:
    names = columns.split("|")
    lines = [names, ["---"] * len(names), *([inline(cell, 2 * _SUMMARY) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cells(store: Store, change: Change) -> list[str]:
    row, unknown = row_of(change), tr("not recorded", "未记录")
    record = store.ledger.records.get(change.record_id or "")
    version = f"v{number} " if (number := TidyRow.of(change).version) else ""
    sources = [
        f"{each.where()} ({version}{each.digest[:8]})" if each.digest else each.type for each in row.source
    ]
    holds = record and record.status == "active"
    return [
        change.id,
        str(row.line),
        row.text[:_SUMMARY],
        record.text[:_SUMMARY] if record and record.text != row.text else row.new_text or "",
        "; ".join(sources) or unknown,
        (record.accepted_by if record and holds else row.accepted_by) or unknown,
        row.effective or unknown,
        tidy_action(row.action)
        + tr(": ", "：")
        + label(change.state)
        + (f" ({change.reason})" if change.reason else ""),
        change.record_id or "",
        (record and record.supersedes) or "",
    ]
