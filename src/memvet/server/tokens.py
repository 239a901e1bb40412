"""Making and revoking tokens, for whoever can open the team's database."""

from memvet.language.messages import tr
from memvet.model.errors import MemvetError, shown
from memvet.model.record import new_id
from memvet.model.scope import Project, read_name
from memvet.server.database import now
from memvet.storage.ledger import Ledger
from memvet.storage.ledger.tokens import Token, Tokens


def create_token(ledger: Ledger, member: str, access: str, projects: list[str]) -> tuple[Token, str]:
    """Naming a project is what makes it. No projects means all, now and later."""
    with ledger.transaction():
        names = []
        for name in map(read_name, projects):
            project = ledger.projects.named(name) or Project(new_id(), name)
            ledger.projects.put(project)
            names.append(project.name)
        return Tokens(ledger.db).create(read_name(member), access, list(dict.fromkeys(names)), now())


def revoke_tokens(ledger: Ledger, given: str) -> list[Token]:
    """One token by its id, or all of a member's."""
    tokens = Tokens(ledger.db)
    with ledger.transaction():
        chosen = [token.id for token in tokens.all() if given in (token.id, token.member)]
        for id in chosen:
            tokens.revoke(id, now())
    if not chosen:
        message = tr(
            f"No token has the id or member {shown(given)}. `memvet token list` shows them.",
            f"没有 id 或成员为 {shown(given)} 的令牌。可用 `memvet token list` 查看。",
        )
        raise MemvetError("unknown_id", message)
    return [token for token in tokens.all() if token.id in chosen]
