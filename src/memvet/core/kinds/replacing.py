"""A replacement or an edit keeps what it did not change, credits nobody who did not say its words, and
reaches no further than its own scope."""

from pathlib import Path

from memvet.frozen import replace
from memvet.language.differences import differences
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.language.spelling import is_respelled
from memvet.language.terms import search_terms
from memvet.model import limits
from memvet.model.errors import Problem
from memvet.model.kinds import DEFAULT, PROJECT, kind_named
from memvet.model.kinds.kind import END_CONDITIONS
from memvet.model.record import Evidence, Record
from memvet.model.scope import GLOBAL, project_of
from memvet.storage.store import Store

# A replacement is about the same thing, unless it says otherwise.
_INHERITED = (
    *("kind", "scope", "subject", "key", "tags", "keywords", "paths", "commands", "enforce"),
    *("task", "owner", "read_trigger", "details"),
)
_SPOKEN = ("message", "relayed")
_OWNER = Evidence("owner", verified=True)


def inheriting(draft: Record, target: Record, names: tuple[str, ...] = _INHERITED) -> Record:
    return replace(draft, **{name: getattr(draft, name) or getattr(target, name) for name in names})


def says_the_same(text: str, record: Record) -> bool:
    """Whether the text is the record's, but for a slip of the pen."""
    return fold(text) == fold(record.text) or is_respelled(record.text, text, _quotes(record))


def amended(draft: Record, target: Record, today: str) -> Record:
    """With the same text it is an amendment, such as a new tag or a lesson's result, and keeps the rest."""
    first = max(today, draft.valid_from or "")
    dates = () if kind_named(target.kind).lives else ("valid_until", "review_by")
    kept = ("body", *END_CONDITIONS, *(name for name in dates if (getattr(target, name) or "") >= first))
    sections = target.sections if draft.kind == target.kind and target.kind in PROJECT else {}
    return replace(inheriting(draft, target, kept), sections=sections | draft.sections)


def revised(draft: Record, target: Record) -> Record:
    """A project record's next version, as its card should show it."""
    if draft.kind != target.kind:
        return draft
    draft = inheriting(draft, target, END_CONDITIONS)
    return replace(draft, sections=kind_named(draft.kind).as_saved(draft, target).sections)


def keeping_its_past(store: Store, draft: Record, target: Record) -> Record:
    """An amendment rests on what the statement rested on, and has held for as long."""
    content = (draft.status, draft.body, draft.sections) == (target.status, target.body, target.sections)
    if not content or kind_named(draft.kind).lives or not says_the_same(draft.text, target):
        return draft
    if target.source and all(map(_only_authorizes, draft.source)):
        draft = replace(draft, source=_kept_evidence(store, draft, target), verified_at=target.verified_at)
    # In another scope or slot it would claim days on which something else held.
    stays = (draft.scope, draft.key, draft.subject) == (target.scope, target.key, target.subject)
    if draft.valid_from or draft.observed_at or not target.holds(store.today()):
        return draft
    if stays or (
        draft.scope == target.scope and not store.ledger.records.in_slot(draft.slot_in(draft.scope))
    ):
        seen = target.observed_at or (None if target.valid_from else target.starts)
        return replace(draft, valid_from=target.valid_from, observed_at=seen)
    return draft


def _only_authorizes(evidence: Evidence) -> bool:
    """That the owner typed it, asked for it or edited its file says who wanted the change."""
    return evidence.type in ("owner", *_SPOKEN) or (evidence.type == "file" and not evidence.quote)


def _kept_evidence(store: Store, draft: Record, target: Record) -> list[Evidence]:
    root = store.root_of(target.scope) if draft.scope != target.scope else None
    kept = [
        replace(each, path=str(Path(root, each.path))) if root and each.path else each
        for each in target.source
    ]
    if all(each.type in ("file", "record") for each in kept):
        return kept  # anything beside them would keep it from ever going stale
    return [*kept, *(each for each in draft.source if each.type in _SPOKEN and each not in kept)][
        : limits.EVIDENCE
    ]


def reworded(draft: Record, text: str) -> Record:
    """A card's draft with the text that the owner typed in its place."""
    edited = kind_named(draft.kind).as_saved(replace(draft, text=text), draft)
    if says_the_same(text, draft):
        return edited
    quotes = _quotes(draft)
    edited = replace(edited, accepted_by=None, accepted_at=None)
    if _departs(text, draft.text, quotes):
        edited = replace(edited, source=[_OWNER], verified_at=None)
        # A document's acceptor and dates went with its words.
        cites_files = (
            any(each.type == "file" and each.quote for each in draft.source) and not draft.proposed_by
        )
        return replace(edited, owner=None, valid_from=None, observed_at=None) if cites_files else edited
    if set(search_terms(text)) <= set(search_terms(f"{draft.text}\n{quotes}")) or _OWNER in draft.source:
        return edited
    return replace(edited, source=[*draft.source[: limits.EVIDENCE - 1], _OWNER])


def _departs(text: str, drafted: str, quotes: str) -> bool:
    """Whether it says what neither the draft nor its evidence did."""
    from memvet.language.comparison import compare

    def departs_from(said: str) -> bool:
        found = compare(said, text)
        differs = any(each.side == "claim" or each.kind == "negation" for each in differences(text, said))
        is_other = not found or found.verdict == "unclear"
        return (
            differs
            or bool(found and found.clashes)
            or (is_other and not set(search_terms(text)) <= set(search_terms(said)))
        )

    return departs_from(drafted) and (not quotes or departs_from(quotes))


def _quotes(record: Record) -> str:
    return "\n".join(each.quote for each in record.source if each.quote)


def settling(draft: Record, target: Record) -> Record:
    """A card's draft, which did not know what it would replace. Its default kind was no choice."""
    is_plain = not kind_named(target.kind).sections
    return replace(draft, kind="") if draft.kind == DEFAULT and is_plain else draft


def is_narrower(draft: Record, target_scope: str | None) -> bool:
    return draft.scope != target_scope and (
        target_scope == GLOBAL or (bool(project_of(draft.scope)) and not project_of(target_scope or ""))
    )


def still_holds_elsewhere(record: Record, wider: Record) -> Problem:
    message = tr(
        f"It overrides {wider.id} in {record.scope} alone. To end that one everywhere: `memvet retire {wider.id}`.",
        f"它只在 {record.scope} 中取代 {wider.id}。若要让后者在所有地方终止：`memvet retire {wider.id}`。",
    )
    return Problem("overrides", message)
