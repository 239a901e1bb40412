import json
from pathlib import Path

import pytest
from support import command

RECORDS = [
    "Production deploys are frozen on Fridays after 14:00",
    "Integration tests need Docker running and take about twelve minutes",
    "退款超过 2000 元需要财务审批",
    "周报每周五下午五点前发给客户",
    "Slides use the navy template, with one message on each",
]
ASIDE = "The sidebar flickers in Safari whenever somebody scrolls quickly past the banner. " * 3


def injected(prompt):
    event = {
        "hook_event_name": "UserPromptSubmit",
        "session_id": "one",
        "cwd": str(Path.cwd()),
        "prompt": prompt,
    }
    output = json.loads(command("hook", "claude-code", input=json.dumps(event)).stdout)
    return [text for text in RECORDS if text in output["hookSpecificOutput"]["additionalContext"]]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("Can we deploy to production on Friday?", RECORDS[:1]),
        (f"{ASIDE} Then run the integration tests. {ASIDE}", RECORDS[1:2]),
        (f"{ASIDE * 20}\nRun the integration tests", RECORDS[1:2]),
        ("客户要退款，走一下审批", RECORDS[2:3]),
        ("帮我写这周的周报", RECORDS[3:4]),
        ("Make slides for the steering committee", RECORDS[4:]),
        ("Take a minute and run the test again", []),
        ("这个文件超过一百行了，需要拆开", []),
    ],
)
def test_a_prompt_brings_only_the_records_that_clearly_match(memory, prompt, expected):
    for text in RECORDS:
        memory.remember(text, scope="global")
    assert injected(prompt) == expected


@pytest.mark.parametrize(("subject", "expected"), [("Initech", RECORDS[:1]), ("project", [])])
def test_naming_a_subject_brings_its_records_unless_it_is_an_everyday_word(memory, subject, expected):
    memory.remember(RECORDS[0], subject=subject, scope="global")
    assert injected(f"Draft an apology about yesterday's sidebar outage for {subject}") == expected


def test_a_records_own_past_does_not_hide_it(memory):
    past = [f"Production deploys are frozen on Fridays in week {number}" for number in range(200)]
    entries = [{"text": text, "status": "superseded"} for text in past]
    entries += [{"text": f"Production host {number} is leased"} for number in range(40)]
    Path("entries.jsonl").write_text("\n".join(map(json.dumps, entries)))
    memory.import_file("entries.jsonl", accept=True)
    memory.remember(RECORDS[0], scope="global")
    assert injected("Can we deploy to production on Friday?") == RECORDS[:1]


TRACE = 'Traceback (most recent call last):\n  File "/srv/refund/chargeback/ledger.py", line 9, in <module>\n'
STORY = (
    "The legend overlaps the axis on narrow charts. Shrink its font, nudge the caption downwards and {}. "
    "Keep the tooltip, the gridlines and the palette as they are. {}"
)


@pytest.mark.parametrize(
    ("prompt", "given"),
    [
        ("refund this order", True),
        (f"sort out the chargeback and refund it\n{TRACE}", True),
        (f"sort it out\n{TRACE}", False),
        ("in src/shop/api/v2/order_views.py, refund the chargeback\nthanks", True),
        ("tidy up getRefundLabel", False),
        ("tidy up refund_banner.css", False),
        (STORY.format("issue the refund for the chargeback", ""), True),
        (STORY.format("say refund in it", "Chargeback is its title."), False),
    ],
)
def test_pasted_lines_parts_of_names_and_scattered_words_call_no_record(memory, prompt, given):
    memory.remember(RECORDS[2], scope="global", keywords=["refund", "chargeback"])
    assert bool(injected(prompt)) == given


def test_one_word_of_a_long_message_is_not_enough(memory):
    memory.remember(RECORDS[4], scope="global")
    assert not injected(STORY.format("dim it", f"{ASIDE} It slides."))
