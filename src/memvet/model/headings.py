"""An imported entry begins with the headings that it stood under. A reader wants them apart from its words."""

from memvet.language.fold import one_line
from memvet.model.record import Record

_BETWEEN = " › "


def split_headings(record: Record) -> tuple[str, str]:
    """The end of its thread with which its text begins, if any, and the rest of the text."""
    parts = (record.thread or "").split(_BETWEEN)
    for first in range(len(parts) if record.thread else 0):
        path = _BETWEEN.join(parts[first:])
        for after in (": ", "：", ":\n", "\n"):
            if record.text.startswith(path + after) and (rest := record.text[len(path + after) :].strip()):
                return path, rest
    return "", record.text


def brief(record: Record, most: int = 70) -> str:
    """Enough of its own words to tell it from its neighbours."""
    return one_line(split_headings(record)[1], most)
