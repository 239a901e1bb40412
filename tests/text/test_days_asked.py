from datetime import datetime, timedelta

import pytest

from memvet import MemvetError


@pytest.mark.parametrize("day", ["yesterday", "昨天", "3 days ago", "前天"])
def test_a_question_can_be_about_a_day_that_is_named_from_today(memory, day):
    month_ago = (datetime.now().astimezone() - timedelta(30)).date()
    old = memory.remember("The day rate is 800", valid_from=month_ago)
    memory.remember("The day rate is 900", replaces=old.record_id)
    assert [hit.text for hit in memory.recall("day rate", as_of=day).hits] == ["The day rate is 800"]


def test_a_period_is_no_day(memory):
    with pytest.raises(MemvetError, match="not a date"):
        memory.recall("day rate", as_of="last month")
