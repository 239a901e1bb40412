"""The owner's messages in this project: those in the hosts' transcripts, and those that memvet captured."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path
from threading import Timer
from typing import NamedTuple

from memvet.language.fold import unix_lines
from memvet.language.patterns import regex
from memvet.language.secrets import mask
from memvet.model.learned import Said
from memvet.model.record import digest_of
from memvet.model.results import Progress, no_progress
from memvet.sources import transcripts
from memvet.sources.transcripts import Reading, Typed
from memvet.storage.addresses import addresses
from memvet.storage.identity import locate
from memvet.storage.projects import known_at
from memvet.storage.store import Store

_LONG = 2_000  # characters; what follows is more often pasted than typed
_ANSWERED = 200
_MARGIN = 300  # kept until it is masked, so that no secret is cut in two
_LARGE = 10 << 20  # bytes of transcripts
_HELD_FOR = 600  # seconds


@dataclass(slots=True)
class Heard:
    """Masking is slow and few are shown, so it is left to `words` and `answer`. Nothing else may leave."""

    raw: str
    at: str
    conversation: str
    answered: str = ""
    captured: str = ""  # its id in the ledger

    @property
    def id(self) -> str:
        """The same wherever the message was found."""
        return "a" + digest_of(self.conversation, self.raw)[:11]

    @property
    def words(self) -> str:
        return mask(self.raw)[:_LONG]

    @property
    def answer(self) -> str:
        return mask(self.answered)[-_ANSWERED:]

    def said(self) -> Said:
        return Said(self.words, self.at, self.conversation)


class _Held(NamedTuple):
    reading: Reading
    typed: list[Heard]
    timer: Timer


_HELD: dict[object, _Held] = {}


def gather(store: Store, since: str, reading: Reading, progress: Progress) -> list[Heard]:
    # What each one answered would double the memory that they take.
    typed = (_heard(each._replace(answered="")) for each in _typed(store, reading, progress))
    return _distinct(chain(typed, _captured(store, reading)), since)


def gather_for_a_page(store: Store, since: str, *, is_first: bool) -> list[Heard]:
    """Large transcripts are read for the first page, and held in memory while the next ones follow."""
    key = (store.home, store.cwd, store.scope)
    held = _HELD.pop(key, None)
    if held:
        held.timer.cancel()
    if held and not is_first:
        reading, typed = held.reading, held.typed
    else:
        reading = Reading()
        typed = list(map(_heard, _typed(store, reading, no_progress)))
    if reading.done > _LARGE:
        timer = Timer(_HELD_FOR, _HELD.pop, (key, None))
        _HELD[key], timer.daemon = _Held(reading, typed, timer), True
        timer.start()
    return _distinct(chain(typed, _captured(store, reading)), since)


def _distinct(messages: Iterable[Heard], since: str) -> list[Heard]:
    found: dict[tuple[str, str], Heard] = {}
    for heard in messages:
        # A resumed conversation copies the earlier one's lines, with their times.
        if heard.raw and heard.at >= since:
            found.setdefault((heard.at, heard.raw), heard)
    return list(found.values())


def _typed(store: Store, reading: Reading, progress: Progress) -> Iterator[Typed]:
    found = transcripts.find(store.root or store.cwd, cache(partial(_is_ours, store)))
    return transcripts.typed_in(found, reading, progress)


def _captured(store: Store, reading: Reading) -> Iterator[Heard]:
    kept = set()
    for message in store.ledger.messages.since(store.scope):
        heard = _heard(Typed(message.text, message.at, message.thread or ""))
        heard.captured = message.id
        # Only a transcript knows that a script wrote a prompt, so it has the last word on its conversation.
        if (
            not message.scripted
            and message.thread not in reading.conversations
            and (not message.thread or heard.id not in kept)
        ):
            kept.add(heard.id)
            yield heard


def _heard(typed: Typed) -> Heard:
    text = (
        regex(r"(?s)<pasted>.*?(?:</pasted>|\Z)").sub(" ", typed.text)
        if "<pasted>" in typed.text
        else typed.text
    )
    return Heard(
        unix_lines(text.strip()[: _LONG + _MARGIN]),
        typed.at,
        typed.conversation,
        typed.answered[-_ANSWERED - _MARGIN :],
    )


def _is_ours(store: Store, folder: str, remote: str = "") -> bool:
    """In any worktree or clone of the project, even in a folder that is gone. Outside a project, only this very folder."""
    if not folder or "\x00" in folder:
        return False
    path, root = Path(os.path.realpath(folder)), store.root
    if not store.project:
        return path == store.cwd
    place = locate(path, leaves_id=False)
    if root and path.is_relative_to(root) and (not place or root.is_relative_to(place.root)):
        return True
    if place:
        return bool((known := known_at(store.ledger, place)) and known.id == store.project.id)
    return any(f"remote:{each}" in store.project.keys for each in addresses(remote, ""))
