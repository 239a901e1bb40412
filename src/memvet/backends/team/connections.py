"""Which projects are connected to which servers. It is kept in the home, never in a repository."""

import json
import os
from typing import Any, NamedTuple

from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.scope import project_of
from memvet.sources.text import read_bytes
from memvet.storage.atomic import write_file
from memvet.storage.home import CONNECTIONS, REVIEWER_TOKENS
from memvet.storage.store import Store


class Team(NamedTuple):
    """One project on one server, with the token that is used to ask."""

    url: str
    project: str
    token: str

    @property
    def scope(self) -> str:
        return f"project:{self.project}"


def _load(store: Store, name: str) -> dict[str, Any]:
    path = store.home / name
    try:
        return dict(json.loads(read_bytes(path, limits.RECORD_FILE))) if path.exists() else {}
    except (ValueError, TypeError):
        message = tr(
            f"{path} is damaged. Delete it, and run `memvet connect` again.",
            f"{path} 已损坏。请删除它，然后重新运行 `memvet connect`。",
        )
        raise MemvetError("bad_config", message) from None


def _put(store: Store, name: str, project: str, value: object) -> None:
    kept = {key: each for key, each in (_load(store, name) | {fold(project): value}).items() if each}
    if kept:
        write_file(store.home / name, json.dumps(kept, ensure_ascii=False, indent=2))
    else:
        (store.home / name).unlink(missing_ok=True)


def keep(store: Store, team: Team, reviewer_token: str | None) -> None:
    _put(store, REVIEWER_TOKENS, team.project, reviewer_token)
    _put(store, CONNECTIONS, team.project, team._asdict())


def drop(store: Store, team: Team) -> None:
    for name in (REVIEWER_TOKENS, CONNECTIONS):
        _put(store, name, team.project, None)


def team_of(store: Store, scope: str) -> Team | None:
    kept = _load(store, CONNECTIONS).get(fold(project_of(scope) or ""))
    return Team(**kept) if kept else None


def team_here(store: Store) -> Team | None:
    return team_of(store, store.scope)


def teams(store: Store, *, everywhere: bool = True) -> list[Team]:
    """This project's first. Naming a project narrows them to it."""
    here = team_here(store)
    others = [Team(**each) for each in _load(store, CONNECTIONS).values()] if everywhere else []
    return list(dict.fromkeys(filter(None, [here, *([] if store.named else others)])))


def kept_reviewer_token(store: Store, team: Team) -> str:
    return str(_load(store, REVIEWER_TOKENS).get(fold(team.project), ""))


def as_reviewer(store: Store, team: Team) -> Team | None:
    """Only what the owner does comes here: no hook, MCP tool or `Agent` method does."""
    # The variable goes to this project's server alone, so that no other server learns the token.
    given = os.environ.get("MEMVET_REVIEWER_TOKEN", "").strip() if team.scope == store.scope else ""
    token = given or kept_reviewer_token(store, team)
    return team._replace(token=token) if token else None


def reviewer(store: Store, team: Team) -> Team:
    if found := as_reviewer(store, team):
        return found
    raise MemvetError(
        "forbidden",
        tr(
            f"{team.project} is a team's project, and this needs a reviewer's token. Use the page at {team.url}, "
            "or give one with `memvet connect --token`.",
            f"{team.project} 是团队项目，此操作需要审阅者令牌。请使用 {team.url} 的页面，"
            "或用 `memvet connect --token` 提供令牌。",
        ),
    )
