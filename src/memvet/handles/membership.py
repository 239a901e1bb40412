"""Pointing a project at a team's server, and back at this machine."""

import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from memvet.backends.team import connections, moving, rules
from memvet.backends.team.client import ask, request
from memvet.backends.team.connections import Team
from memvet.backends.team.wire import load
from memvet.core.decide import projects
from memvet.frozen import field, frozen, replace
from memvet.handle import store_of
from memvet.language.messages import tr
from memvet.memory import Memory
from memvet.model.access import Token
from memvet.model.errors import MemvetError
from memvet.model.reports import Skipped
from memvet.model.scope import Project
from memvet.storage.identity import locate
from memvet.storage.ledger.tokens import for_agents
from memvet.storage.projects import known_at
from memvet.storage.store import Store


@frozen
class Connected:
    status: str  # connected or disconnected
    url: str
    project: str
    member: str | None = None
    access: str | None = None
    moved: int = 0
    local: int = 0  # the project's records that could be the team's, and are on this machine alone
    skipped: list[Skipped] = field(default_factory=list)


class Membership:
    """The connection of a handle's project."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def connect(self, url: str, token: Callable[[], str], *, insecure: bool, move: bool) -> Connected:
        """The token is asked for once the address is known to be safe for it."""
        with store_of(self._memory) as store:
            return _connect(store, _read_url(url, insecure), token(), move=move)

    def reconnect(self, token: str | None, *, move: bool) -> Connected:
        """Check the connection that there is, with any new token in place of the one that is kept."""
        with store_of(self._memory) as store:
            team = _current(store)
            # One that is only in the environment was left out of the home on purpose.
            kept = connections.kept_reviewer_token(store, team) or team.token
            return _connect(store, team.url, token or kept, move=move)

    def disconnect(self, *, move: bool) -> Connected:
        with store_of(self._memory) as store:
            team = _current(store)
            moved = moving.move_back(store, team) if move else 0
            rules.keep(store, team, [])
            connections.drop(store, team)
        return Connected("disconnected", team.url, team.project, moved=moved)


def _read_url(given: str, insecure: bool) -> str:
    url = given.strip().rstrip("/").removesuffix("/mcp")
    if not re.fullmatch(r"https?://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?(?:/[\w./~-]*)?", url, re.ASCII):
        message = tr(
            "That is no server address. Write it as https://memory.example.com, with no name or password in it.",
            "服务器地址无效。请写成 https://memory.example.com 的形式，其中不要包含用户名或密码。",
        )
        raise MemvetError("bad_url", message)
    if url.startswith("http:") and not insecure and not _is_loopback(urlsplit(url).hostname or ""):
        message = tr(
            "Over plain http, your token would cross the network readable. Use https or, in a network you trust, "
            "add --insecure.",
            "使用 http 时，令牌会以明文在网络上传输。请改用 https；若信任所在网络，可加上 --insecure。",
        )
        raise MemvetError("bad_url", message)
    return url


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _identified(team: Team) -> Token:
    if not re.fullmatch(r"[!-~]{1,200}", team.token):
        message = tr(
            "Give the token that `memvet token create` printed, with --token or in MEMVET_TOKEN.",
            "请用 --token 或环境变量 MEMVET_TOKEN 提供 `memvet token create` 输出的令牌。",
        )
        raise MemvetError("bad_token", message)
    token = load(Token, request(team, "/v1/me"))
    if not token.covers(team.project):
        named, first = ", ".join(token.projects), token.projects[0]
        message = tr(
            f"This token covers {named}, not {team.project}. If this is that project, add `--project {first}`.",
            f"这个令牌适用于 {named}，而不是 {team.project}。如果这里就是那个项目，请加上 `--project {first}`。",
        )
        raise MemvetError("unknown_project", message)
    return token


def _project(store: Store) -> Project:
    if store.project is None:
        message = tr(
            "This is not inside a project. Name one with --project.",
            "当前不在任何项目中。请用 --project 指定。",
        )
        raise MemvetError("unknown_project", message)
    return store.project


def _current(store: Store) -> Team:
    name = _project(store).name
    if team := connections.team_here(store):
        return team
    message = tr(
        f"{name} is connected to no team. Run `memvet connect URL`.",
        f"{name} 尚未连接任何团队。请运行 `memvet connect 地址`。",
    )
    raise MemvetError("not_connected", message)


def _connect(store: Store, url: str, token: str, *, move: bool) -> Connected:
    """Nothing is kept unless the server takes the token."""
    team, reviewer_token = Team(url, _project(store).name, token.strip()), None
    who = _identified(team)
    if who.may("reviewer"):
        team, reviewer_token = team._replace(token=for_agents(team.token)), team.token
    # The scope is spelled as the server spells it.
    team = team._replace(project=ask(team, "waiting")["project"])
    store = _entered(store, team.project)
    connections.keep(store, team, reviewer_token)
    moved, skipped = moving.move_up(store, team, send=move)
    local = len(moving.movable(store, team))
    return Connected("connected", url, team.project, who.member, who.access, moved, local, skipped)


def _entered(store: Store, name: str) -> Store:
    """The project in the ledger under that name. A repository with no memory of its own yet becomes its worktree."""
    ledger, project = store.ledger, _project(store)
    with ledger.transaction():
        ledger.projects.put(replace(project, root=project.root or (str(store.root) if store.root else None)))
    if project.name != name:
        projects.rename(store, name, project.name)
    place = locate(store.cwd)
    former = known_at(ledger, place) if place else None
    in_use = former and (ledger.search.total([former.scope]) or connections.team_of(store, former.scope))
    if place and not project.keys and not in_use:
        projects.link(store, name)
    return replace(store, project=ledger.projects.named(name))
