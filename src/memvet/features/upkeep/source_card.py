"""The card for records whose source has moved on: an imported line that changed, or a name that git shows renamed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from memvet.core.cards.card_type import CardType
from memvet.core.decide import inbox, lifecycle
from memvet.core.decide.write import writing
from memvet.core.serve.code import InGit, words_of
from memvet.core.serve.freshness import Freshness
from memvet.frozen import field, frozen, replace
from memvet.language.messages import LANGUAGES, speaking, tr
from memvet.model.cards import Change, Payload, Proposal
from memvet.model.frame import drift_in, with_drift
from memvet.model.record import Evidence, Record
from memvet.model.views import CardView, RowView
from memvet.sources.pins import Pin, entry_digest, pin_of
from memvet.storage.store import Store

TYPE_NAME = "source"


@frozen
class Why(Payload):
    reasons: list[str] = field(default_factory=list)  # in each language, since its reader's is not yet known


def explained(change: Change, reasons: list[str]) -> Change:
    return replace(
        change, draft=replace(change.draft, write_reason=tr(*reasons)), origin=Why(reasons).stored()
    )


class SourceCard(CardType):
    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        return CardView(tr("Records whose file or code has changed", "来源文件或代码已变动的记录"))

    def row(self, change: Change) -> RowView:
        row, reasons = super().row(change), Why.of(change).reasons
        return row._replace(reason=tr(*reasons)) if reasons else row

    def renew(self, store: Store) -> None:
        from memvet.features.transfer.following import changed_lines

        cards, freshness = store.ledger.cards, Freshness(store)
        wanted = {
            each.target: each for each in (*_renames(store, freshness), *changed_lines(store, freshness))
        }
        card = next((each for each in inbox.of_type(store, TYPE_NAME) if each.scope == store.scope), None)
        waiting = cards.changes(card.id) if card else []
        if not wanted and not waiting:
            return
        with writing(store, "sync", "memvet") as write:
            for change in waiting:
                # The file has changed again or gone back. That is nothing to undo.
                if change.target not in wanted or wanted[change.target].digest != change.digest:
                    cards.put_change(replace(change, state="withdrawn", reason="file_changed"), change)
            if new := [each for each in wanted.values() if not _is_asked(store, each)]:
                inbox.file_changes(write, card or inbox.new_card(write, TYPE_NAME), new)


def _is_asked(store: Store, change: Change) -> bool:
    return any(
        each.state == "pending" or (each.state == "rejected" and each.digest == change.digest)
        for each in store.ledger.cards.targeting(change.target or "")
    )


def _renames(store: Store, freshness: Freshness) -> Iterator[Change]:
    git, today = freshness.git, store.today()
    for record in git.newest():
        caution = drift_in(record)
        record = with_drift(record, None)
        if (
            caution
            and not freshness.is_stale(record)
            and (draft := _mended(store, git, freshness.followed(record)))
        ):
            draft = lifecycle.renewed(draft, today.iso)
            change = Change(action="replace", draft=draft, target=record.id, target_text=record.text)
            yield explained(change, [_caution(git, record, each) for each in LANGUAGES])


def _caution(git: InGit, record: Record, language: str) -> str:
    with speaking(language):
        return drift_in(git.cautioned([record])[0])


def _mended(store: Store, git: InGit, record: Record) -> Record | None:
    from memvet.sources.code.check import mended

    drifts = [each for each in git.drifts([record])[0] if each.mend]
    if not drifts:
        return None
    lines = mended(words_of(record), drifts).split("\n")
    text, paths = lines[: len(lines) - len(record.paths)], lines[len(lines) - len(record.paths) :]
    renamed = {each.mention.written: each.mend or "" for each in drifts}
    source = [_pinned_to_both(store.root or Path(), each, renamed) for each in record.source]
    return replace(record, text="\n".join(text), paths=[each.strip("`") for each in paths], source=source)


def _pinned_to_both(root: Path, evidence: Evidence, renamed: dict[str, str]) -> Evidence:
    """An imported record that is mended holds both before and after its line gets the same mend."""
    from memvet.sources.outline import outline
    from memvet.sources.text import read_text

    pin, path = pin_of(evidence), root / (evidence.path or "")
    entries = outline(read_text(path)).entries if pin and path.is_file() else []
    entry = next((each for each in entries if pin and entry_digest(each) in pin.entries), None)
    if not pin or not entry:
        return evidence
    for old, new in renamed.items():
        entry = replace(entry, text=entry.text.replace(old, new), nested=entry.nested.replace(old, new))
    return replace(evidence, digest=str(Pin(pin.file, (*pin.entries[-3:], entry_digest(entry)))))


TYPE = SourceCard()
