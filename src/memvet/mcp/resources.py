"""The profile, the index and each record as resources. Like recall, they give only what holds."""

from mcp.server.mcpserver.exceptions import ResourceNotFoundError

from memvet.backends import backend_for
from memvet.core.serve.frame import answer_text
from memvet.core.serve.listing import listing
from memvet.core.serve.lookup import find_record
from memvet.core.serve.serve import serve
from memvet.mcp.base import Ctx, Server
from memvet.mcp.door import Door
from memvet.model.errors import MemvetError
from memvet.model.kinds import KINDS, PROFILE
from memvet.model.scope import View

_MARKDOWN = "text/markdown"
_FIRST = ("rule", *PROFILE)
# People are served only when they are named.
_INDEX = (_FIRST, [kind for kind in KINDS if kind not in (*_FIRST, "person", "alias")])


def register(server: Server, door: Door) -> None:
    @server.resource("memvet://profile", description="The owner's preferences and goals", mime_type=_MARKDOWN)
    def profile() -> str:
        with door.store() as store:
            return listing(store, [PROFILE])

    @server.resource("memvet://index", description="What holds in this project", mime_type=_MARKDOWN)
    def index() -> str:
        with door.store() as store:
            store, missing = backend_for(store).with_team_records()
            return listing(store, _INDEX, missing)

    @server.resource("memvet://records/{id}", description="One record, by its id", mime_type=_MARKDOWN)
    def record(id: str, ctx: Ctx) -> str:
        with door.store(ctx) as store:
            try:
                backend = backend_for(store)
                found = (
                    backend.explain(id, as_agent=True)
                    if backend.team_url()
                    else find_record(store, id, as_agent=True)
                )
            except MemvetError as error:
                raise ResourceNotFoundError(str(error)) from None
            return answer_text(serve(store, [found], View((*store.visible(), found.scope), store.today()), 1))
