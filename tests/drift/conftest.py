from pathlib import Path

import pytest
from support import git

from memvet import Memory


class Repo:
    """A real repository in the working directory."""

    def write(self, files):
        for name, content in files.items():
            path = Path(name)
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files=None, subject="Change"):
        self.write(files or {})
        git(".", "add", "-A")
        git(".", "commit", "-m", subject)

    def move(self, old, new):
        Path(new).parent.mkdir(parents=True, exist_ok=True)
        git(".", "mv", old, new)
        self.commit(subject=f"Move {old}")


@pytest.fixture
def repo(isolated):
    git(".", "init")
    return Repo()


@pytest.fixture
def memory(home, repo):
    with Memory(home) as handle:
        yield handle


@pytest.fixture
def found(memory):
    """The outdated lines: each one's mend or, where it has none, None."""
    return lambda *files: {row.text: row.new_text for row in memory.tidy(files, check=True).entries}
