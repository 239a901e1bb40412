"""Proposals and their changes."""

from typing import Any, Self

from memvet.frozen import field, field_names, frozen
from memvet.model.record import Evidence, Record, digest_of

# These bring a new record; the other actions (retire, revoke, restore) only change their target.
WRITING = ("add", "replace")


@frozen
class Check:
    """One line of the admission checklist."""

    code: str
    passed: bool
    message: str


@frozen
class Related:
    id: str
    text: str
    relation: str  # duplicate, conflict or similar
    scope: str | None = None
    source: list[Evidence] = field(default_factory=list)
    accepted_by: str | None = None
    accepted_at: str | None = None
    same_key: bool = False  # so the two cannot both be kept
    unclear: bool = False  # it is similar, and so close that someone should say whether it is replaced

    @classmethod
    def to(cls, record: Record, relation: str) -> "Related":
        acceptance = (record.accepted_by, record.accepted_at)
        return cls(record.id, record.text, relation, record.scope, record.source, *acceptance)


@frozen(kw_only=True)
class Change:
    """One thing for the owner to decide."""

    id: str = ""
    proposal_id: str = ""
    action: str = "add"
    draft: Record
    target: str | None = None
    state: str = "pending"  # then accepted, rejected or withdrawn
    reason: str | None = None  # why it was rejected or withdrawn
    record_id: str | None = None  # what accepting it made or changed
    related: list[Related] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    origin: dict[str, Any] = field(default_factory=dict)  # a `Payload` of the card's type, as stored
    # Filled in when the inbox is read:
    target_text: str | None = None
    dependents: dict[str, str] = field(default_factory=dict)  # the texts that rest on its target, by id
    blocked: str | None = None  # why accepting it would fail
    checklist: list[Check] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.draft.text

    @property
    def kind(self) -> str:
        return self.draft.kind

    @property
    def scope(self) -> str:
        return self.draft.scope

    @property
    def source(self) -> list[Evidence]:
        return self.draft.source

    @property
    def conflicts(self) -> list[Related]:
        return [other for other in self.related if other.relation == "conflict"]

    @property
    def neighbours(self) -> list[Related]:
        """The records that it may replace, though no rule can tell. A replacement has its target already."""
        return [] if self.target else [other for other in self.related if other.unclear]

    @property
    def digest(self) -> str:
        """Equal for changes that ask for the same thing."""
        return self.draft.digest if self.action in WRITING else digest_of(self.action, self.target or "")


@frozen(kw_only=True)
class Proposal:
    """One card in the inbox."""

    id: str
    agent: str
    scope: str  # where it was made; each change has the scope that it would be saved in
    created_at: str
    type: str = "proposal"  # the name of its class of rules; see core/cards
    title: str | None = None
    origin: dict[str, Any] = field(default_factory=dict)  # a `Payload` of its type, as stored
    # Filled in when the inbox is read:
    pending: int = 0
    changes: list[Change] = field(default_factory=list)


@frozen
class Payload:
    """What one type of card keeps about a card or a change. Every field has a default, so old cards open."""

    @classmethod
    def of(cls, holder: Change | Proposal) -> Self:
        model: type = cls
        return cls(**{name: holder.origin[name] for name in field_names(model) if name in holder.origin})

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}
