import os

import pytest
from databases import cluster, database, pytest_generate_tests  # noqa: F401
from hypothesis import HealthCheck, settings
from support import Clock

from memvet import Memory

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the real home, locale or repository."""
    user, cwd = tmp_path / "user", tmp_path / "cwd"
    user.mkdir(exist_ok=True)
    cwd.mkdir(exist_ok=True)
    for name in list(os.environ):
        if name.startswith(
            ("MEMVET_", "LC_", "CLAUDE", "CODEX_", "GEMINI_", "COPILOT_", "QWEN_", "GIT_", "XDG_CONFIG")
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(user))
    monkeypatch.setenv("MEMVET_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("USER", "ada")
    monkeypatch.chdir(cwd)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def memory(home, clock):
    """The owner's handle in the project atlas, whose root is the working directory."""
    with Memory(home, project="atlas", clock=clock) as handle:
        yield handle


@pytest.fixture
def anyio_backend():
    return "asyncio"
