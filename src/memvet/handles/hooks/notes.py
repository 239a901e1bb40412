"""What memvet itself tells the agent. The frame keeps it from ever passing for the owner's words."""

from collections.abc import Iterable

from memvet.language.frames import defuse


def note(lines: Iterable[str]) -> str:
    return "\n".join(("<memvet-note>", *map(defuse, lines), "</memvet-note>"))
