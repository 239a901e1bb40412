import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support import texts

from memvet import MemvetError
from memvet.model.frame import answer_text

pytest.importorskip("fastembed")
# Imported before a test moves HOME, so that the model is downloaded once and not by each test.
hub = pytest.importorskip("huggingface_hub")
pytest.importorskip("huggingface_hub.constants")

MODEL = "Xenova/all-MiniLM-L6-v2"
ALLERGY = "I am allergic to peanuts and shellfish"
CAR = "My car is a Skoda Octavia diesel"
FOODS = "which foods must I avoid?"


@pytest.fixture(scope="module")
def folder():
    try:
        return hub.snapshot_download(MODEL, allow_patterns=["*.json", "onnx/model.onnx"])
    except OSError as error:
        pytest.skip(f"{MODEL} cannot be downloaded: {error}")


def vectors(home):
    with closing(sqlite3.connect(home / "ledger.db")) as db:
        return [bytes(vector) for (vector,) in db.execute("SELECT vector FROM vectors ORDER BY seq")]


@pytest.mark.parametrize("by_name", [True, False])
def test_a_paraphrase_is_found_and_an_unrelated_query_still_is_not(memory, folder, by_name):
    memory.remember(ALLERGY)
    assert texts(memory.recall(FOODS)) == []
    assert memory.embed(MODEL if by_name else folder).embedded == 1
    memory.remember(CAR)
    assert texts(memory.recall(FOODS)) == [ALLERGY]
    assert texts(memory.recall("what vehicle do I drive")) == [CAR]
    assert texts(memory.recall("weather in Tokyo")) == []


def test_a_record_that_only_has_the_shape_of_an_answer_is_not_found(memory, folder):
    memory.remember("Standard quotes are valid for 14 days")
    memory.embed(folder)
    assert texts(memory.recall("How long does shipping take?")) == []


def test_meaning_serves_nothing_retired_or_out_of_scope(memory, folder):
    memory.embed(folder)
    memory.remember("Gluten makes me ill", scope="role:chef")
    memory.retire(memory.remember(ALLERGY).record_id)
    assert texts(memory.recall(FOODS)) == []
    assert texts(memory.recall(FOODS, history=True)) == [ALLERGY]


def test_vectors_are_rebuilt_and_are_erased_with_their_record(memory, home, folder):
    allergy = memory.remember(ALLERGY)
    memory.remember(CAR)
    memory.embed(folder)
    assert (memory.embed().embedded, memory.embed(rebuild=True).embedded) == (0, 2)
    erased, kept = vectors(home)
    memory.forget(allergy.record_id)
    assert vectors(home) == [kept]
    assert not any(erased in path.read_bytes() for path in home.glob("ledger.db*"))


@pytest.mark.parametrize("name", ["nobody/not-downloaded", "BAAI/bge-small-zh-v1.5", "/no/such/folder"])
def test_without_its_model_search_says_so_and_goes_by_words(memory, name):
    memory.remember(ALLERGY)
    memory.configure("semantic_model", name)
    answer = memory.recall("peanuts")
    assert texts(answer) == [ALLERGY]
    assert [notice.reason for notice in answer.notices] == ["model_missing"]
    assert "Not served" not in answer_text(answer)


def test_a_folder_without_a_model_is_refused_and_changes_no_setting(memory):
    with pytest.raises(MemvetError) as raised:
        memory.embed(".")
    assert "--model FOLDER" in str(raised.value)
    assert (raised.value.code, memory.config().semantic_model) == ("model_missing", None)


def test_the_prompt_hook_never_loads_the_model(memory, folder):
    memory.remember(ALLERGY, scope="global")
    memory.embed(folder)
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "one", "cwd": str(Path.cwd())}
    hook = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "memvet", "hook", "claude-code"],
        input=json.dumps(event | {"prompt": "Am I allergic to peanuts?"}),
        capture_output=True,
        text=True,
    )
    assert ALLERGY in hook.stdout
    assert not any(name in hook.stderr for name in ("fastembed", "numpy"))
