"""What became of imported lines that their files no longer have: each was edited into another, or removed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from memvet.core import kinds
from memvet.core.admit import authority
from memvet.core.decide import inbox
from memvet.core.serve.freshness import Freshness, source_path
from memvet.features.upkeep.source_card import explained
from memvet.frozen import replace
from memvet.language.terms import search_terms
from memvet.model.cards import Change
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.sources.pins import MARK, pin_of
from memvet.storage.store import Store

# Pairing only decides whether the owner is offered one replacement, or a retirement and a new record.
_ALIKE, _ALIKE_IN_PLACE = 0.6, 0.3
_PAIRS = 40_000


def changed_lines(store: Store, freshness: Freshness) -> Iterator[Change]:
    for path, (stale, known) in _by_file(store, freshness).items():
        from memvet.features.transfer.gather import Gathering

        read = Gathering(store.today().iso, stale[0].scope, store.root)
        try:
            read.read(path)
        except MemvetError:
            continue
        edited = _paired(stale, [each.draft for each in read.found], known)
        for record in stale:
            draft = edited.get(record.id)
            if draft and not authority.secrets_in(draft):
                why = [f"Its line in {path.name} was edited.", f"它在 {path.name} 中的那一行已被修改。"]
                draft = kinds.completed(store, draft, record)
                change = Change(action="replace", draft=draft, flags=authority.flags(draft), target=record.id)
            else:
                why = [f"Its line is no longer in {path.name}.", f"{path.name} 中已没有它的那一行。"]
                change = Change(action="retire", draft=replace(record, id=""), target=record.id)
            yield explained(change, why)


def as_replacements(store: Store, drafts: list[Record], dry_run: bool) -> None:
    """In a second import, an edited line replaces its record. This changes `drafts`."""
    if not any(pin_of(each.source[0]) for each in drafts if each.source):
        return
    places = {id(draft): at for at, draft in enumerate(drafts)}
    for stale, known in _by_file(store, Freshness(store, afresh=True)).values():
        same_file = [
            each for each in drafts if each.source and each.source[0].path == stale[0].source[0].path
        ]
        for target, draft in _paired(stale, same_file, known).items():
            drafts[places[id(draft)]] = replace(draft, supersedes=target)
            if not dry_run:
                _withdraw(store, target)
    for target, draft in _in_place_of_unpinned(store, drafts):
        drafts[places[id(draft)]] = replace(draft, supersedes=target)


def _in_place_of_unpinned(store: Store, drafts: Sequence[Record]) -> Iterator[tuple[str, Record]]:
    """What memvet 0.1.0 imported has no pin, so only a second import shows that its line now reads otherwise."""
    by_file = defaultdict(list)
    for each in drafts:
        if each.source and pin_of(each.source[0]) and not each.supersedes:
            by_file[each.source[0].path].append(each)
    today, imported = store.today(), defaultdict(list)
    for each in store.ledger.records.mentioning('"document"', store.visible()):
        if each.source and each.holds(today):
            imported[each.scope, each.source[0].path].append(each)
    for path, new in by_file.items():
        held = imported[new[0].scope, path]
        said, on_record = {each.text for each in new}, {each.text for each in held}
        # One that the owner has reworded or vouched for since is theirs, and no longer the file's.
        old = [
            each
            for each in held
            if not (each.text in said or each.supersedes or each.source[1:])
            and each.source[0].line
            and not (each.source[0].quote or each.source[0].digest)
        ]
        if old:
            yield from _paired(old, [each for each in new if each.text not in on_record], set()).items()


def _withdraw(store: Store, target: str) -> None:
    """The import's own row takes the place of the one that waits."""
    cards, ours = store.ledger.cards, {each.id for each in inbox.of_type(store, "source")}
    with store.ledger.transaction():
        for change in cards.targeting(target):
            if change.state == "pending" and change.proposal_id in ours:
                cards.put_change(replace(change, state="withdrawn", reason="duplicate"), change)


def _by_file(store: Store, freshness: Freshness) -> dict[Path, tuple[list[Record], set[str]]]:
    """For each file that has lost a line: the records of those lines, and the entries that are on record."""
    today = store.today()
    imported = [each for each in store.ledger.records.mentioning(f'"{MARK}', store.visible()) if each.source]
    known = {
        entry
        for each in imported
        if each.holds(today) and (pin := pin_of(each.source[0]))
        for entry in pin.entries
    }
    stale = defaultdict(list)
    for record in imported:
        if pin_of(record.source[0]) and record.holds(today) and freshness.is_stale(record):
            followed = freshness.followed(record)
            if path := source_path(followed.source[0], store.root_of(record.scope)):
                stale[path].append(followed)
    return {path: (records, known) for path, records in stale.items()}


def _paired(stale: Sequence[Record], drafts: Sequence[Record], known: set[str]) -> dict[str, Record]:
    """For each record, the new entry that is most like it, if one is."""
    new = [each for each in drafts if (pin := pin_of(each.source[0])) and known.isdisjoint(pin.entries)]
    new = [each for each in new if each.status == "active"][: _PAIRS // len(stale)]
    words = [_own_words(each) for each in new]
    scores = []
    for record in stale:
        matcher = SequenceMatcher(b=_own_words(record), autojunk=False)
        for at, draft in enumerate(new):
            matcher.set_seq1(words[at])
            least = _ALIKE_IN_PLACE if draft.source[0].line == record.source[0].line else _ALIKE
            if matcher.quick_ratio() >= least and (score := matcher.ratio()) >= least:
                scores.append((-score, at, record.id))
    pairs: dict[str, int] = {}
    for _, at, id in sorted(scores):
        if id not in pairs and at not in pairs.values():
            pairs[id] = at
    return {id: new[at] for id, at in pairs.items()}


def _own_words(record: Record) -> list[str]:
    """Less its headings', which all its neighbours share."""
    words, above = search_terms(record.text), set(search_terms(record.thread or ""))
    return [each for each in words if each not in above] or list(words)
