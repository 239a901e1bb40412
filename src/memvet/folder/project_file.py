"""A project as a file: in the home, enough to rebuild it; in a repository, the marker."""

import json
from pathlib import Path

from memvet.model import limits, values
from memvet.model.errors import MemvetError
from memvet.model.record import new_id
from memvet.model.scope import Project, read_name
from memvet.model.serial import compact
from memvet.store.reading import read_text


def _toml(settings: dict[str, object]) -> str:
    return "".join(f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in settings.items())


def render(project: Project) -> str:
    # Trust is left out: it must not be something that editing a file can grant.
    return _toml({name: value for name, value in compact(project).items() if name != "trusted"})


def render_marker(id: str, name: str) -> str:
    return "# Marks this folder as a memvet project. Commit it.\n" + _toml({"id": id, "name": name})


def read(path: Path) -> Project:
    import tomllib

    try:
        data = tomllib.loads(read_text(path, limits.RECORD_FILE))
    except (ValueError, RecursionError) as error:
        raise MemvetError("bad_project_file", str(error)) from None
    id, name, root, closed_at = (
        values.label(key, data.get(key, "")) for key in ("id", "name", "root", "closed_at")
    )
    keys = [values.label("keys", key) for key in data["keys"]] if isinstance(data.get("keys"), list) else []
    return Project(id or new_id(), read_name(name), keys, root or None, closed_at or None)
