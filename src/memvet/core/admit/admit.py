"""An agent's proposal through the gates, with every problem reported at once."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from memvet.core import kinds
from memvet.core.admit import authority, evidence, people, timing, worth, writeback
from memvet.core.kinds import reflections
from memvet.core.serve.lookup import find_record
from memvet.language.cues.wording import Request
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.cards import Change
from memvet.model.drafts import DESCRIPTIVE, read_draft
from memvet.model.errors import MemvetError, Problem, all_of
from memvet.model.record import Record, Turn
from memvet.storage.store import Store

ACTIONS = ("add", "replace", "retire")


class Examined(NamedTuple):
    change: Change
    target: Record | None
    asked: list[Request]
    problems: list[Problem]


def examine(store: Store, agent: str, given: Mapping[str, Any], turn: Turn) -> Examined:
    """Worth, evidence and authority. Timing needs a sound draft, so the caller asks it afterwards."""
    fields = {name: value for name, value in given.items() if name not in ("action", "target")}
    action, target, aim_problems = _aim(store, given.get("action"), given.get("target"))
    if action == "retire":
        # The card shows what would be retired, whatever the agent calls it.
        fields |= {"text": target.text if target else "-", "kind": None, "scope": None}
    draft, unread = read_draft(fields, DESCRIPTIVE)
    secrets = authority.secrets(authority.words_of(draft))
    draft = kinds.completed(store, replace(draft, proposed_by=agent), target)
    if action != "retire":
        draft, target = kinds.prepared(store, draft, target)
        action = "replace" if target else action
    draft, evidence_problems = evidence.checked(store, draft)
    flags = authority.flags(draft) + (["names_person"] if people.names_someone(store, draft) else [])
    change = Change(action=action, draft=draft, target=target.id if target else None, flags=flags)
    asked = writeback.asked_for(store, change, turn)
    unworthy = {} if asked else worth.worth(draft, store.config.min_score)
    lacking = [] if action == "retire" else kinds.required(draft) + reflections.circular(store, draft)
    problems = [
        *all_of(unread),
        *aim_problems,
        *(problem for name, problem in unworthy.items() if name not in unread),
        # A quote with a secret is masked where it was captured, so it would only seem to be missing.
        *([] if "source" in unread or secrets else evidence_problems),
        *(each for each in lacking if each.code != "missing_section" or "sections" not in unread),
        *people.wrong_tool(target),
        *(authority.for_the_team(store, draft) or authority.authority(store, agent, draft.scope)),
        *secrets,
    ]
    return Examined(change, target, asked, problems)


def _aim(store: Store, action: object, given: object) -> tuple[str, Record | None, list[Problem]]:
    chosen = "replace" if given else "add"
    try:
        chosen = values.one_of(ACTIONS)("action", action or chosen)
        if (chosen == "add") == bool(given):
            raise MemvetError(
                "bad_target",
                tr(
                    "replace and retire need the record's id as target, and add takes none. recall gives the ids.",
                    "replace 和 retire 需要在 target 中给出记录的 id，add 则不需要。可用 recall 查到 id。",
                ),
            )
        target = find_record(store, str(given), as_agent=True) if given else None
    except MemvetError as error:
        return chosen, None, error.problems
    return chosen, target, timing.changeable(target, chosen) if target else []
