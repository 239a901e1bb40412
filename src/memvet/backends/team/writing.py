"""Writes to a connected project. Quotes are checked here, where the files and messages are; the server does the rest."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from memvet.backends.local import Backend
from memvet.backends.team.client import LONG, write
from memvet.backends.team.connections import Team, as_reviewer, reviewer, team_of
from memvet.backends.team.places import holder, is_local, warn
from memvet.backends.team.wire import load
from memvet.core import kinds
from memvet.core.admit import authority, consent, evidence
from memvet.core.admit.people import names_someone
from memvet.core.admit.submission import Submission
from memvet.core.decide import owner
from memvet.core.serve.handoff import pinned_files
from memvet.language.messages import tr
from memvet.model.cards import Change
from memvet.model.drafts import DESCRIPTIVE, read_draft
from memvet.model.errors import MemvetError, Problem, all_of
from memvet.model.record import Evidence, Record, Turn
from memvet.model.reports import Forgotten
from memvet.model.results import Outcome, Receipt
from memvet.model.serial import compact
from memvet.storage.folder.layout import is_shared
from memvet.storage.store import Store

_AIM = ("action", "target", "request_id")


class Writing(Backend):
    def remember(self, given: Mapping[str, Any], replaces: str | None) -> Outcome:
        draft, unread = read_draft(given)
        if unread:
            return Outcome("refused", problems=all_of(unread))
        if not (team := _destination(self.store, draft, replaces, by_owner=True)):
            return super().remember(given, replaces)
        draft, problems = _checked(self.store, team, draft, by_owner=True)
        if problems:
            return Outcome("refused", problems=problems)
        if deciding := as_reviewer(self.store, team):
            emptied = dict.fromkeys(Submission.by_owner(given, replaces).emptied, "")
            sent = _arguments(self.store, team, draft) | emptied
            outcome = load(Outcome, write(deciding, "remember", replaces=replaces, **sent))
            if draft.commands or draft.paths:
                self.fetch_triggers()
            return outcome
        typed = replace(draft, source=draft.source or [Evidence("relayed", draft.text)])
        sent = _arguments(self.store, team, typed)
        outcome = load(Outcome, write(team, "propose", agent="owner", asked=True, target=replaces, **sent))
        if outcome.status == "pending":
            warn(
                tr(
                    f"{team.project} is a team's project and you hold no reviewer's token, so a reviewer decides.",
                    f"{team.project} 是团队项目，而你没有审阅者令牌，因此由审阅者决定。",
                )
            )
        return outcome

    def propose(self, agent: str, given: Mapping[str, Any], turn: Turn) -> Outcome:
        target = given.get("target")
        draft, unread = read_draft(
            {name: value for name, value in given.items() if name not in (*_AIM, "asked")}
        )
        if given.get("action") == "retire":
            draft, unread = replace(draft, text="", kind="", scope=""), unread | {"text": []}
        if not (team := _destination(self.store, draft, target, by_owner=False)):
            return super().propose(agent, given, turn)
        draft, problems = _checked(self.store, team, draft, by_owner=False)
        problems += all_of(unread)
        problems += authority.authority(self.store, agent, team.scope)
        if problems or names_someone(self.store, draft):
            # The core lists every problem, and puts what names a person on a card that stays here.
            if not target:
                return super().propose(agent, given, turn)
            return Outcome("refused", problems=problems or [_names_a_person()])
        asked = given.get("asked") is True or bool(
            consent.requests_for(self.store, Change(draft=draft), turn)
        )
        aim = {name: given.get(name) for name in _AIM}
        return load(
            Outcome,
            write(team, "propose", agent=agent, asked=asked, **aim, **_arguments(self.store, team, draft)),
        )

    def end(self, id: str, status: str, reason: str | None) -> Receipt:
        if not (team := holder(self.store, id)):
            return super().end(id, status, reason)
        operation = "revoke" if status == "revoked" else "retire"
        return load(
            Receipt, write(reviewer(self.store, team), operation, id=id, reason=owner.checked_reason(reason))
        )

    def restore(self, id: str) -> Receipt:
        team = holder(self.store, id)
        return (
            load(Receipt, write(reviewer(self.store, team), "restore", id=id))
            if team
            else super().restore(id)
        )

    def forget(self, id: str | None, person: str | None, *, apply: bool) -> Forgotten:
        if person or not (team := holder(self.store, id)):
            return super().forget(id, person, apply=apply)
        gone = load(Forgotten, write(reviewer(self.store, team), "forget", LONG, id=id, dry_run=not apply))
        # The copies that a move left behind.
        for each in gone.ids if apply else ():
            if self.store.ledger.records.get(each):
                super().forget(each, None, apply=True)
        return gone

    def close_project(self, name: str | None) -> Receipt:
        team = _team_named(self.store, name)
        return (
            load(Receipt, write(reviewer(self.store, team), "close", LONG))
            if team
            else super().close_project(name)
        )

    def reopen_project(self, name: str | None) -> Receipt:
        team = _team_named(self.store, name)
        return (
            load(Receipt, write(reviewer(self.store, team), "reopen", LONG))
            if team
            else super().reopen_project(name)
        )

    def rename_project(self, new_name: str, name: str | None) -> Receipt:
        if team := _team_named(self.store, name):
            message = tr(
                f"The team knows this project as {team.project}. To rename it, run `memvet connect --remove` first.",
                f"团队以 {team.project} 这个名称识别此项目。如要改名，请先运行 `memvet connect --remove`。",
            )
            raise MemvetError("connected", message)
        return super().rename_project(new_name, name)


def _destination(store: Store, draft: Record, target: str | None, *, by_owner: bool) -> Team | None:
    """None keeps it on this machine, as it does whatever is private or of another scope."""
    whole = kinds.completed(store, draft)
    if target:
        team = holder(store, target, everywhere=by_owner)
        whole = replace(whole, scope=whole.scope if draft.scope or not team else team.scope)
    else:
        team = team_of(store, whole.scope) if by_owner or whole.scope == store.scope else None
    return team if team and is_shared(whole) and whole.scope == team.scope else None


def _checked(store: Store, team: Team, draft: Record, *, by_owner: bool) -> tuple[Record, list[Problem]]:
    source, problems = [], authority.secrets(authority.words_of(draft))
    for each in [] if problems else draft.source:
        try:
            servers_own = each.type == "record" and each.record_id and not is_local(store, each.record_id)
            source.append(
                replace(each, verified=False)
                if servers_own
                else evidence.check(store, each, team.scope, by_owner=by_owner)
            )
        except MemvetError as error:
            problems += error.problems
    return replace(draft, source=source), problems


def _arguments(store: Store, team: Team, draft: Record) -> dict[str, Any]:
    """The draft as it is sent: of a message, the quote alone."""
    sent = replace(draft, scope="", source=[replace(each, message_id=None) for each in draft.source])
    pins = pinned_files(store, replace(draft, scope=team.scope)) if "next_step" in draft.sections else None
    return {name: value for name, value in compact(sent).items() if name in DESCRIPTIVE} | {"pins": pins}


def _names_a_person() -> Problem:
    message = tr(
        "This names a person from the owner's private memory, so it does not go to the team. Leave the name out.",
        "其中提到了所有者私人记忆中的人物，因此不会发给团队。请去掉这个名字。",
    )
    return Problem("names_person", message)


def _team_named(store: Store, name: str | None) -> Team | None:
    return team_of(store, f"project:{name}" if name else store.scope)
