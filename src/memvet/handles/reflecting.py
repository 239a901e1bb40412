"""Looking back over a period, and the topics that come of it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from memvet.core.serve.switch import switched_off
from memvet.features.reflect.material import Material, briefing, gather, lines
from memvet.features.reflect.topics import Topic, open_topic, topics, working_file
from memvet.handle import Handle, store_of
from memvet.model.errors import refuse
from memvet.model.results import Receipt


class LookBack(NamedTuple):
    material: Material
    lines: list[str]  # for the owner to read
    briefing: str  # for an agent to draft from


class Reflecting:
    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def look_back(self, period: object, sources: Sequence[str], *, by_owner: bool) -> LookBack:
        with store_of(self._handle) as store:
            refuse([off] if not by_owner and (off := switched_off(store)) else [])
            found = gather(store, period, sources, by_owner=by_owner)
            return LookBack(found, lines(found), briefing(found))

    def topics(self) -> list[Topic]:
        with store_of(self._handle) as store:
            return topics(store)

    def open_topic(
        self, name: str, category: str | None, notes: Path, confirm: Callable[[Path], object]
    ) -> tuple[Path, Receipt]:
        """Make a topic's working file among the owner's notes, unless `confirm` raises."""
        with store_of(self._handle) as store:
            path = working_file(store, name, category, notes)
            confirm(path)
            return path, open_topic(store, name, path)
