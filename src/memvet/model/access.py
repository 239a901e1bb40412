"""A member's token on a team's server, and what it allows."""

from memvet.frozen import frozen
from memvet.language.fold import fold
from memvet.language.messages import tr

# Each may do what those before it may.
ACCESS = ("agent", "reviewer", "admin")


@frozen
class Token:
    id: str
    member: str
    access: str
    projects: list[str]  # none means all
    created_at: str
    revoked_at: str | None = None

    def may(self, access: str) -> bool:
        return ACCESS.index(self.access) >= ACCESS.index(access)

    def covers(self, project: str) -> bool:
        return not self.projects or fold(project) in map(fold, self.projects)


def access_label(level: str) -> str:
    return tr(level, {"agent": "智能体", "reviewer": "审阅者", "admin": "管理员"}[level])
