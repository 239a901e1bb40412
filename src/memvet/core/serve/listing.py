"""What holds now, by kind, as a list that an agent can load whole."""

from collections.abc import Sequence

from memvet.core.serve.serve import serve
from memvet.core.serve.switch import switched_off
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.frame import framed, nothing_recorded, notice_line, record_line
from memvet.model.results import Notice
from memvet.model.scope import View
from memvet.storage.store import Store

# Room for the frame and the count of what is left out.
_LINES, _BYTES = limits.INDEX_LINES - 5, limits.INDEX_BYTES - 500


def listing(store: Store, groups: Sequence[Sequence[str]], notices: Sequence[Notice] = ()) -> str:
    """The newest records of each group of kinds in turn, within the index's limits."""
    if off := switched_off(store):
        return off.message
    view, records = View(store.visible(), store.today()), store.ledger.records
    found = []
    for kinds in groups:
        found += [each for each in store.from_team.records if each.kind in kinds]
        found += records.newest(view.scopes, view.day, kinds=kinds, status="active", limit=_LINES)
    answer = serve(store, found, view, _LINES)
    offered = [*map(notice_line, notices), *map(record_line, answer.hits), *map(notice_line, answer.notices)]
    lines, room = [], _BYTES
    for line in offered[:_LINES]:
        if (room := room - len(line.encode()) - 1) >= 0:
            lines.append(line)
    if (more := _total(store, view, {kind for kinds in groups for kind in kinds}) - len(lines)) > 0:
        lines.append(tr(f"{more} more: use recall.", f"另有 {more} 条，可用 recall 查询。"))
    return framed(lines or [nothing_recorded()])


def _total(store: Store, view: View, kinds: set[str]) -> int:
    counts = store.ledger.records.counts(view.day, view.scopes).items()
    own = sum(number for group, number in counts if group.standing == "current" and group.kind in kinds)
    return own + store.from_team.current
