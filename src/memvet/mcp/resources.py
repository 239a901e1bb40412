"""The profile, the index and each record as resources. Like recall, they give only what holds."""

from collections.abc import Sequence

from mcp.server.mcpserver.exceptions import ResourceNotFoundError

from memvet.mcp.base import Ctx, Server
from memvet.mcp.door import Door
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.kinds import KINDS, PROFILE
from memvet.model.scope import View
from memvet.recall.frame import answer_text, framed, nothing_recorded, notice_line, record_line
from memvet.recall.lookup import explain, find_record
from memvet.recall.serve import serve
from memvet.store import Store
from memvet.team import borrowed, is_connected, routed
from memvet.text.language import tr

_MARKDOWN = "text/markdown"
# Room for the frame and the count of what is left out.
_LINES, _BYTES = limits.INDEX_LINES - 5, limits.INDEX_BYTES - 500


def register(server: Server, door: Door) -> None:
    @server.resource("memvet://profile", description="The owner's preferences and goals", mime_type=_MARKDOWN)
    def profile() -> str:
        with door.memory()._store() as store:
            return _listing(store, PROFILE)

    @server.resource("memvet://index", description="What holds in this project", mime_type=_MARKDOWN)
    def index() -> str:
        with door.memory()._store() as store:
            first = ("rule", *PROFILE)
            return _listing(store, first, [kind for kind in KINDS if kind not in (*first, "person", "alias")])

    @server.resource("memvet://records/{id}", description="One record, by its id", mime_type=_MARKDOWN)
    def record(id: str, ctx: Ctx) -> str:
        with door.memory(ctx)._store() as store:
            try:
                find = routed(explain) if is_connected(store) else find_record
                found = find(store, id, as_agent=True)
            except MemvetError as error:
                raise ResourceNotFoundError(str(error)) from None
            return answer_text(serve(store, [found], View((*store.visible(), found.scope), store.today()), 1))


def _listing(store: Store, *groups: Sequence[str]) -> str:
    """The newest records of each group of kinds in turn, within the index's limits."""
    store, missing = (store, []) if groups == (PROFILE,) else borrowed(store)
    view, records = View(store.visible(), store.today()), store.ledger.records
    found = [
        record
        for kinds in groups
        for record in [each for each in store.lent.records if each.kind in kinds]
        + records.newest(view.scopes, view.day, kinds=kinds, status="active", limit=_LINES)
    ]
    answer = serve(store, found, view, _LINES)
    lines, room = [], _BYTES
    for line in [
        *map(notice_line, missing),
        *map(record_line, answer.hits),
        *map(notice_line, answer.notices),
    ][:_LINES]:
        if (room := room - len(line.encode()) - 1) >= 0:
            lines.append(line)
    counts = records.counts(view.day, view.scopes).items()
    listed = {kind for kinds in groups for kind in kinds}
    total = sum(number for group, number in counts if group.standing == "current" and group.kind in listed)
    if (more := total + store.lent.current - len(lines)) > 0:
        lines.append(tr(f"{more} more: use recall.", f"另有 {more} 条，可用 recall 查询。"))
    return framed(lines or [nothing_recorded()])
