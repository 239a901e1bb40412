"""A draft for a team's project. It is examined here, where the files, messages and people are, and admitted there."""

from collections.abc import Mapping
from typing import Any

from memvet.backends.local import Backend
from memvet.backends.team.client import PATIENT, write
from memvet.backends.team.connections import Team, as_reviewer, team_of
from memvet.backends.team.places import holder, is_local, records_from, warn
from memvet.backends.team.wire import load
from memvet.core import kinds
from memvet.core.admit import consent, evidence, privacy, triggers
from memvet.core.admit.admission import examine
from memvet.core.admit.submission import Submission
from memvet.core.serve.handoff import pinned_files
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.cards import Change
from memvet.model.drafts import DESCRIPTIVE
from memvet.model.errors import Problem
from memvet.model.record import Evidence, Record, Turn
from memvet.model.results import Outcome
from memvet.model.serial import compact
from memvet.storage.folder.layout import is_shared
from memvet.storage.store import Store


class Submitting(Backend):
    def propose(self, agent: str, given: Mapping[str, Any], turn: Turn) -> Outcome:
        store, submission = self.store, Submission.by_agent(agent, given, turn)
        if not (team := _destination(store, submission)):
            return super().propose(agent, given, turn)
        change, problems = _examined(store, team, submission)
        if problems or {privacy.KNOWN, privacy.MATTER}.intersection(change.flags):
            if submission.target:
                return Outcome("refused", problems=problems or [_concerns_a_person()])
            # Here a refusal also names what its worth lacks, and what concerns a person gets a card that stays.
            return super().propose(agent, given, turn)
        asked = consent.is_said_to_be_asked(store, submission) or bool(
            consent.requests_for(store, change, turn)
        )
        aim = {
            "action": submission.action,
            "target": submission.target,
            "request_id": given.get("request_id"),
        }
        fields = _fields(store, team, submission.draft, change.source)
        return load(Outcome, write(team, "propose", agent=agent, asked=asked, **aim, **fields))

    def remember(self, given: Mapping[str, Any], replaces: str | None) -> Outcome:
        store, submission = self.store, Submission.by_owner(given, replaces)
        if not (team := _destination(store, submission)):
            return super().remember(given, replaces)
        (change, problems), draft = _examined(store, team, submission), submission.draft
        if problems:
            return Outcome("refused", problems=problems)
        if reviewer := as_reviewer(store, team):
            fields = _fields(store, team, draft, change.source) | dict.fromkeys(submission.emptied, "")
            outcome = load(Outcome, write(reviewer, "remember", replaces=replaces, **fields))
            if change.draft.commands or change.draft.paths:
                self.fetch_triggers()
            return outcome
        fields = _fields(
            store, team, draft, change.source if draft.source else [Evidence("relayed", draft.text)]
        )
        outcome = load(Outcome, write(team, "propose", agent="member", asked=True, target=replaces, **fields))
        if outcome.status == "pending":
            warn(
                tr(
                    f"{team.project} is a team's project and you hold no reviewer's token, so a reviewer decides.",
                    f"{team.project} 是团队项目，而你没有审阅者令牌，因此由审阅者决定。",
                )
            )
        return outcome


def _destination(store: Store, submission: Submission) -> Team | None:
    """None keeps it on this machine, as it does whatever is private or of another scope."""
    draft, by_owner = kinds.completed(store, submission.draft), not submission.agent
    if submission.target:
        team = holder(store, submission.target, everywhere=by_owner)
        draft = replace(draft, scope=draft.scope if submission.draft.scope or not team else team.scope)
    else:
        team = team_of(store, draft.scope) if by_owner or draft.scope == store.scope else None
    return team if team and is_shared(draft) and draft.scope == team.scope else None


def _examined(store: Store, team: Team, submission: Submission) -> tuple[Change, list[Problem]]:
    def find(store: Store, id: str, *, as_agent: bool = False) -> Record:
        return records_from(team, "get", PATIENT, ids=[id])[0]

    change, target, problems = examine(store, submission, _check, find)
    if triggers.only_change(submission, target):
        # The evidence is the target's own, which the server has.
        change = replace(change, draft=replace(change.draft, source=[]))
    return change, problems


def _check(store: Store, cited: Evidence, scope: str, by_owner: bool) -> Evidence:
    """The server checks the citations of its own records."""
    if cited.type == "record" and cited.record_id and not is_local(store, cited.record_id):
        return replace(cited, verified=False)
    return evidence.check(store, cited, scope, by_owner)


def _fields(store: Store, team: Team, draft: Record, source: list[Evidence]) -> dict[str, Any]:
    """As it was given, for the server to complete. Of a message, the quote alone is sent."""
    draft = replace(draft, source=[replace(each, message_id=None) for each in source])
    pins = pinned_files(store, replace(draft, scope=team.scope)) if "next_step" in draft.sections else None
    fields = compact(replace(draft, scope=""))
    return {name: value for name, value in fields.items() if name in DESCRIPTIVE} | {"pins": pins}


def _concerns_a_person() -> Problem:
    message = tr(
        "This names a person from the owner's private memory, or a private matter, so it does not go to the team. "
        "Leave that out.",
        "其中提到了所有者私人记忆中的人物或他人的私事，因此不会发给团队。请去掉这部分内容。",
    )
    return Problem("names_person", message)
