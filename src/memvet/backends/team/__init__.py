"""A member's side of a team."""

from memvet.backends import backend_for
from memvet.model.record import Record
from memvet.model.results import Answer, Notice
from memvet.model.scope import View
from memvet.storage.store import Store


def is_connected(store: Store) -> bool:
    return backend_for(store).team_url() is not None


def news(store: Store) -> list[str]:
    return backend_for(store).team_news()


def borrowed(store: Store) -> tuple[Store, list[Notice]]:
    return backend_for(store).with_team_records()


def for_prompt(store: Store, words: str, found: list[Record], view: View, limit: int) -> Answer:
    return backend_for(store).for_prompt(words, found, view, limit)
