"""What memvet returns behaves as the standard library's frozen dataclasses do."""

import copy
import dataclasses
import inspect
import pickle

import pytest

from memvet import Evidence, Outcome, Record

RECORD = Record(text="Quotes last 14 days", tags=["sales"], source=[Evidence("url", url="https://a.example")])


def test_the_standard_functions_take_a_record():
    assert dataclasses.is_dataclass(RECORD)
    assert dataclasses.asdict(RECORD)["source"][0]["url"] == "https://a.example"
    assert dataclasses.replace(RECORD, text="Other").tags == ["sales"]
    assert [each.name for each in dataclasses.fields(Outcome)] == list(inspect.signature(Outcome).parameters)
    assert pickle.loads(pickle.dumps(RECORD)) == copy.deepcopy(RECORD) == RECORD


def test_records_compare_by_what_they_say():
    assert dataclasses.replace(RECORD, edited_at="2026-01-01") == RECORD
    assert dataclasses.replace(RECORD, tags=[]) != RECORD
    assert Outcome("saved") != "saved"


def test_a_result_prints_its_fields_and_can_be_matched():
    outcome = Outcome("saved", "a1")
    assert repr(outcome).startswith("Outcome(status='saved', record_id='a1', proposal_id=None, related=[]")
    match outcome:
        case Outcome(status, id):
            assert (status, id) == ("saved", "a1")
        case _:
            pytest.fail("not matched")


def test_a_record_cannot_be_changed_and_shares_no_list():
    with pytest.raises(dataclasses.FrozenInstanceError):
        RECORD.text = "Other"
    with pytest.raises(dataclasses.FrozenInstanceError):
        del RECORD.text
    assert Record(text="a").tags is not Record(text="b").tags


@pytest.mark.parametrize(
    ("model", "args", "kwargs", "complaint"),
    [
        (Record, (), {}, "missing 1 required keyword-only argument: 'text'"),
        (Record, ("a",), {"text": "a"}, "takes 1 positional argument"),
        (Record, (), {"text": "a", "txet": "b"}, "unexpected keyword argument 'txet'"),
        (Outcome, ("saved",), {"status": "saved"}, "multiple values for argument 'status'"),
    ],
)
def test_wrong_arguments_are_refused_in_the_usual_words(model, args, kwargs, complaint):
    with pytest.raises(TypeError, match=complaint):
        model(*args, **kwargs)


def test_a_program_may_extend_a_result_with_its_own_dataclass():
    @dataclasses.dataclass(frozen=True)
    class Rated(Outcome):
        stars: int = 0

    assert dataclasses.replace(Rated("saved", stars=3), status="pending") == Rated("pending", stars=3)
    assert "stars" in inspect.signature(Rated).parameters
