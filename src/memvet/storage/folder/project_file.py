"""A project as a file: in the home, enough to rebuild it; in a repository, the marker."""

import json

from memvet.model.scope import Project
from memvet.model.serial import compact


def _toml(settings: dict[str, object]) -> str:
    return "".join(f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in settings.items())


def render(project: Project) -> str:
    # Trust is left out: it must not be something that editing a file can grant.
    return _toml({name: value for name, value in compact(project).items() if name != "trusted"})


def render_marker(id: str, name: str) -> str:
    return "# Marks this folder as a memvet project. Commit it.\n" + _toml({"id": id, "name": name})
