import json
import shutil
from pathlib import Path

import pytest

from memvet import Memory

EXAMPLES = Path(__file__).parents[2] / "examples" / "records"


@pytest.fixture
def shop(tmp_path):
    return Path(shutil.copytree(EXAMPLES / "shop", tmp_path / "shop"))


@pytest.fixture
def owner(home, shop, clock):
    """The owner's handle in the example project, which keeps its records in its folder."""
    with Memory(home, cwd=shop, clock=clock) as handle:
        handle.init()
        yield handle


@pytest.fixture
def example():
    def load(kind, sections=None, **changed):
        given = json.loads((EXAMPLES / f"{kind}.json").read_text(encoding="utf-8")) | changed
        return given | {"sections": given.get("sections", {}) | (sections or {})}

    return load


@pytest.fixture
def propose(owner, example):
    return lambda kind, **changed: owner.agent("codex").propose(**example(kind, **changed))


@pytest.fixture
def accepted(owner, propose):
    def accept(kind, **changed):
        outcome = propose(kind, **changed)
        assert outcome.status == "pending", outcome.problems
        return owner.accept(outcome.proposal_id).records[0]

    return accept
