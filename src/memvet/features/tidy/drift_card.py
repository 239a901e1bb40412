"""The card that mends instruction files: one row for each line with an exact mend. It makes no record."""

import re
from collections.abc import Sequence
from pathlib import Path

from memvet.core.cards.card_type import CardType
from memvet.core.decide.undo import undo
from memvet.core.decide.write import Write, writing
from memvet.frozen import field, frozen, replace
from memvet.language.messages import tr
from memvet.model.cards import Change, Payload, Proposal
from memvet.model.describe import tidy_action
from memvet.model.errors import MemvetError
from memvet.model.failures import disk_errors
from memvet.model.record import Record, digest_of
from memvet.model.results import Receipt
from memvet.model.views import CardView, Choice, RowView
from memvet.sources.rewriting import rewritten
from memvet.storage.atomic import write_file
from memvet.storage.store import Store

_ORIGINALS = "originals"


@frozen
class LineMend(Payload):
    """The line itself may hold a secret, so it is kept as a digest and, for showing, masked."""

    path: str = ""
    file: str = ""
    line: int = 0
    digest: str = ""
    edits: list[tuple[int, int, str]] = field(default_factory=list)  # from, to and the new words; last first
    text: str = ""
    reasons: list[str] = field(default_factory=list)  # in English and in Chinese
    commit: str | None = None


class DriftCard(CardType):
    def choices(self, change: Change) -> list[Choice]:
        return [
            Choice("accept", "a", tr("Mend the line", "修正该行")),
            Choice("reject", "r", tr("Reject", "拒绝")),
        ]

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        return CardView(tr("Lines that the code has outdated", "已被代码淘汰的行"), card.title or "")

    def row(self, change: Change) -> RowView:
        mend = LineMend.of(change)
        return RowView(
            action="replace",
            action_words=tidy_action("replace"),
            kind=tr("line", "行"),
            place=f"{mend.file}:{mend.line}",
            reason=tr(*mend.reasons),
            was=mend.text,
            facts=[
                (f"{mend.file}:{mend.line}", mend.text),
                *([(tr("Commit", "提交"), mend.commit[:12])] if mend.commit else []),
            ],
            source_caution=tr("shown by git", "以 git 历史为据"),
        )

    def aftermath(self, card: Proposal, receipt: Receipt) -> str:
        names = ", ".join(Path(each).name for each in receipt.files if Path(each).name != "MEMORY.md")
        return tr(f"Mended {names}.", f"已修正 {names}。") if names else ""

    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        filed, mend = write.ledger.cards.change(change.id), LineMend.of(change)
        if not filed or change.text != filed.text or change.target:
            message = tr(
                f"Accept or reject this mend as it is. To word it otherwise, edit {mend.file} itself.",
                f"请直接采纳或拒绝这项修正。如要另行措辞，请直接编辑 {mend.file}。",
            )
            raise MemvetError("bad_decision", message)
        _mended(Path(mend.path), [mend])
        return change.draft

    def decided(self, store: Store, card: Proposal, receipt: Receipt) -> Receipt:
        touched = {touch.id for touch in store.ledger.audit.touches(receipt.id)}
        mends = [
            LineMend.of(each)
            for each in store.ledger.cards.changes(card.id, "accepted")
            if each.id in touched
        ]
        paths = list(dict.fromkeys(each.path for each in mends))
        try:
            for path in paths:
                with disk_errors(Path(path)), writing(store, receipt.action, continues=receipt) as write:
                    _rewrite(write, Path(path), [each for each in mends if each.path == path])
        except BaseException:
            undo(store, receipt.id)
            raise
        return replace(receipt, files=[*paths, *receipt.files])


def _rewrite(write: Write, path: Path, mends: Sequence[LineMend]) -> None:
    data = _mended(path, mends)
    kept = write.store.home / _ORIGINALS / f"{write.id}-{digest_of(str(path))[:6]}-{path.name}"
    write_file(kept, path.read_bytes())
    write_file(path, data, keep_mode=True)
    write.touch_file(path, kept)


def _mended(path: Path, mends: Sequence[LineMend]) -> bytes:
    return rewritten(path, lambda text: _with_mends(text, mends))


def _with_mends(text: str, mends: Sequence[LineMend]) -> str:
    mark = text[: text.startswith("\ufeff")]
    parts = re.split(r"(\r\n|\r|\n)", text.removeprefix(mark))
    digests = [digest_of(line) for line in parts[::2]]
    for mend in mends:
        # Lines may have been added above it since.
        places = [at for at, digest in enumerate(digests) if digest == mend.digest]
        if mend.line - 1 not in places and len(places) != 1:
            message = tr(
                f"{mend.file}:{mend.line} has changed since this card was made. Run `memvet tidy` again.",
                f"这张卡片生成之后 {mend.file}:{mend.line} 有过改动，因此不会覆盖它。请重新运行 `memvet tidy`。",
            )
            raise MemvetError("file_changed", message)
        at = mend.line - 1 if mend.line - 1 in places else places[0]
        digests[at] = ""
        for start, end, words in mend.edits:
            parts[2 * at] = parts[2 * at][:start] + words + parts[2 * at][end:]
    return mark + "".join(parts)


TYPE = DriftCard()
