"""Fitting sections of records into a number of characters."""

from collections.abc import Sequence

from memvet.frozen import field, frozen, replace
from memvet.language.fold import one_line
from memvet.language.frames import defuse
from memvet.language.messages import tr
from memvet.model.frame import record_line, record_lines
from memvet.model.kinds import kind_named
from memvet.model.record import Record

# Each section has a share first, so that a long profile crowds out neither the rules nor the handoff.
_SHARES = (0.25, 0.3, 0.3, 0.15)
# With little room, only the first two sections are sure of theirs.
_LITTLE_ROOM = 850
_SHARES_OF_LITTLE = (0.5, 0.5)


def cost(*lines: str) -> int:
    return sum(len(defuse(line)) + 1 for line in lines)


@frozen
class Section:
    title: str
    records: list[Record]
    _shown: dict[str, list[str]] = field(default_factory=dict)

    def fill(self, room: int) -> int:
        """Show more of the records, or show them more fully, and return the room that this took."""
        left = room
        for record in self.records:
            paid = cost(*self._shown.get(record.id, ())) if self._shown else -cost(self.title)
            # Most have no chance, and need not be worded.
            if len(one_line(record.text)) + len(record.id + record.scope) - paid > left:
                continue
            forms = _forms(record, leads=record is self.records[0])
            if lines := next((form for form in forms if cost(*form) - paid <= left), None):
                self._shown[record.id] = lines
                left -= cost(*lines) - paid
        return room - left

    def ids(self) -> list[str]:
        return [record.id for record in self.records if record.id in self._shown]

    def lines(self) -> list[str]:
        return [self.title, *(line for id in self.ids() for line in self._shown[id])] if self._shown else []


def fit(sections: Sequence[Section], room: int) -> int:
    """Fill the sections, the first ones first, and return the room that is left."""
    shares = _SHARES if room > _LITTLE_ROOM else _SHARES_OF_LITTLE
    left = room - sum(each.fill(int(room * share)) for each, share in zip(sections, shares, strict=False))
    for section in sections:
        left -= section.fill(left)
    return left


def _forms(record: Record, leads: bool) -> list[list[str]]:
    """The ways to show a record, fullest first. Only the first of a section has more than its line."""
    brief = kind_named(record.kind).in_brief
    if not brief or not leads:
        return [[record_line(record)]]
    step = {key: one_line(content, 300) for key, content in record.sections.items() if key in brief}
    short = record_lines(replace(record, body=None, sections=step))
    rest = tr(f"    The rest: explain {record.id}", f"    其余内容：explain {record.id}")
    return [record_lines(record), [*short, rest], [record_line(record)]]
