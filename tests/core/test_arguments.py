import inspect

import pytest
from support import WORTHY, codes, relayed

from memvet import Agent, Memory
from memvet.model.drafts import DESCRIPTIVE


@pytest.mark.sqlite_alone
@pytest.mark.parametrize("write", [Agent.propose, Memory.remember])
def test_every_field_that_a_write_takes_is_named_in_its_signature(write):
    assert set(DESCRIPTIVE) <= set(inspect.signature(write).parameters)


@pytest.mark.sqlite_alone
def test_a_misspelt_or_mistyped_argument_is_a_refusal_and_no_exception(memory):
    wrong = {"keywrds": ["offer"], "fields": None, "score": "high"}
    proposed = memory.agent("codex").propose("Quotes last a week", source=relayed("a week"), **WORTHY | wrong)
    for outcome in (proposed, memory.remember("Quotes last a week", **wrong)):
        assert sorted(codes(outcome)) == ["bad_value", "unknown_field", "unknown_field"]
        assert any("Did you mean keywords?" in each.message for each in outcome.problems)
