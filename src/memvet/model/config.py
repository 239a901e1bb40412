"""The owner's settings."""

from memvet.frozen import field, frozen


@frozen
class Config:
    writeback: str = "auto"
    min_score: float = 7
    capture: bool = True
    retention_days: int = 30
    context_budget: int = 6_000
    language: str | None = None
    owner: str | None = None
    profile_file: str = "profile.md"
    semantic_model: str | None = None
    sync_remote: str | None = None
    sync_people: bool = False
    allowed: list[str] = field(default_factory=list)
