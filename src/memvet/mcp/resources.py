"""The profile, the index and each record as resources. Like recall, they give only what holds."""

from mcp.server.mcpserver.exceptions import ResourceNotFoundError

from memvet.handles.listings import Listings
from memvet.mcp.base import Ctx, Server
from memvet.mcp.door import Door
from memvet.model.errors import MemvetError

_MARKDOWN = "text/markdown"


def register(server: Server, door: Door) -> None:
    @server.resource("memvet://profile", description="The owner's preferences and goals", mime_type=_MARKDOWN)
    def profile() -> str:
        return Listings(door.memory()).profile()

    @server.resource("memvet://index", description="What holds in this project", mime_type=_MARKDOWN)
    def index() -> str:
        return Listings(door.memory()).index()

    @server.resource("memvet://records/{id}", description="One record, by its id", mime_type=_MARKDOWN)
    def record(id: str, ctx: Ctx) -> str:
        try:
            return Listings(door.memory(ctx)).record(id)
        except MemvetError as error:
            raise ResourceNotFoundError(str(error)) from None
