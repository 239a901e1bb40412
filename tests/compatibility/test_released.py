"""What was released keeps working: its interface, and its stores."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from compatibility.surface import promised, surface
from support import holds_all_of, texts

from memvet import Memory
from memvet.model.serial import to_json

MADE = datetime(2026, 12, 20, 18, tzinfo=UTC)


def test_nothing_is_gone_from_the_public_interface_and_nothing_joins_it_by_accident():
    assert promised() - surface() == set(), "Programs depend on these."
    assert surface() - promised() == set(), (
        "If these are meant to be public, run tests/compatibility/surface.py."
    )


@pytest.fixture(params=["format-1", "format-2"])
def released(home, request):
    sample = Path(__file__).with_name(request.param)
    shutil.copytree(sample / "home", home)
    with Memory(home, "atlas", clock=lambda: MADE) as memory:
        yield memory, json.loads((sample / "contents.json").read_text(encoding="utf-8"))


def test_a_released_store_opens_whole(released):
    memory, contents = released
    assert holds_all_of(to_json(memory.log()), contents["log"])
    assert holds_all_of(to_json(memory.records(status="all", everywhere=True)), contents["records"])
    assert [change.text for card in memory.inbox() for change in card.changes] == contents["waiting"]
    assert [finding for finding in memory.check() if not finding.warning] == []
    assert texts(memory.recall("how long is a quote valid?")) == ["Standard quotes are valid for 7 days"]
    assert texts(memory.recall("发票")) == ["发票在月底前开出"]

    (last,) = contents["log"][0]["records"]
    assert memory.show(last).status == "active"
    memory.undo()
    assert memory.show(last).status == "revoked"
    assert memory.accept(memory.inbox()[0].id).records


def test_a_released_folder_rebuilds_whole(released, home):
    memory, contents = released
    (home / "ledger.db").unlink()
    assert memory.rebuild().findings == []
    assert holds_all_of(to_json(memory.records(status="all", everywhere=True)), contents["records"])
