"""What waits for a decision, the team's beside one's own. Deciding the team's takes a reviewer's token."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from memvet.backends.local import Backend
from memvet.backends.team.client import LONG, QUICK, ask, write
from memvet.backends.team.connections import Team, as_reviewer, reviewer, team_here, teams
from memvet.backends.team.places import from_each, holder, is_local, missing, records_from, warn
from memvet.backends.team.wire import load, load_all
from memvet.core.decide import decide, inbox, owner
from memvet.features.people.deferrals import are_deferrals
from memvet.features.upkeep import rules
from memvet.language.messages import tr
from memvet.model.cards import Proposal
from memvet.model.errors import MemvetError
from memvet.model.reports import Finding
from memvet.model.results import Event, Progress, Receipt
from memvet.storage.store import Store


class Deciding(Backend):
    def cards(self, limit: int | None) -> list[Proposal]:
        if left_out := _others_cards(self.store):
            warn(left_out)
        return _with_teams(self.store, super().cards(limit), limit)

    def card(self, id: str, limit: int | None = None, text: str | None = None) -> Proposal | None:
        if not (team := holder(self.store, id)):
            return super().card(id, limit, text)
        found = ask(reviewer(self.store, team), "card", id=id, limit=limit, text=text)["proposals"]
        return next(iter(load_all(Proposal, found)), None)

    def check(self) -> list[Finding]:
        findings = super().check()
        try:
            if team := team_here(self.store):
                found = rules.among(self.store, records_from(team, "list", LONG))
                # A record may cite what only its author's machine has.
                findings += (each for each in found if each.code != "dangling_link")
        except MemvetError as error:
            notice = missing(error)
            findings.append(Finding(notice.reason, notice.message, "memvet connect", warning=True))
        return sorted(findings, key=lambda finding: finding.warning)

    def accept(self, ids: Sequence[str], terms: decide.Terms, progress: Progress) -> Receipt:
        if not (team := _deciding(self.store, ids)):
            return super().accept(ids, terms, progress)
        chosen = {name: value for name, value in asdict(terms).items() if name != "vouched"}
        return load(Receipt, write(team, "accept", LONG, ids=ids, **chosen))

    def accept_all(self, terms: decide.Terms, progress: Progress) -> Receipt:
        """Each place gives a receipt of its own. The first that did something is returned, and names the others."""

        def accepted(team: Team) -> list[Receipt]:
            return [load(Receipt, write(team, "accept-all", LONG, unconfirmed=terms.unconfirmed))]

        if left_out := _others_cards(self.store):
            if not _with_teams(self.store, inbox.waiting(self.store), 0):
                raise left_out
            warn(left_out)
        # This project's server must answer; another project's is only warned of.
        here = _reviewed_here(self.store)
        receipts = accepted(here) if here else []
        receipts += from_each((team for team in _reviewed(self.store) if team != here), accepted)
        receipts.append(super().accept_all(terms, progress))
        first, *rest = sorted(receipts, key=lambda each: not each.records)
        for undo in (f"memvet undo {each.id}" for each in rest if each.records):
            warn(
                tr(
                    f"Cards kept elsewhere were accepted too. To undo those: {undo}",
                    f"别处的卡片也已采纳。如需撤回：{undo}",
                )
            )
        return replace(first, warnings=[warning for each in receipts for warning in each.warnings])

    def reject(self, ids: Sequence[str], reason: str | None) -> Receipt:
        if not (team := _deciding(self.store, ids)):
            return super().reject(ids, reason)
        return load(Receipt, write(team, "reject", LONG, ids=ids, reason=owner.checked_reason(reason)))

    def confirm(self, ids: Sequence[str]) -> Receipt:
        team = None if are_deferrals(self.store, ids) else _deciding(self.store, ids)
        return load(Receipt, write(team, "confirm", ids=ids)) if team else super().confirm(ids)

    def undo(self, receipt: str | None) -> Receipt:
        receipt = receipt or _latest(self.store)
        if not (team := holder(self.store, receipt)):
            return super().undo(receipt)
        return load(Receipt, write(reviewer(self.store, team), "undo", LONG, receipt=receipt))


def _reviewed(store: Store) -> list[Team]:
    return [found for team in teams(store) if (found := as_reviewer(store, team))]


def _with_teams(store: Store, own: list[Proposal], limit: int | None) -> list[Proposal]:
    theirs = from_each(
        _reviewed(store), lambda team: load_all(Proposal, ask(team, "inbox", max_changes=limit)["proposals"])
    )
    return sorted([*own, *theirs], key=lambda card: card.created_at)


def _reviewed_here(store: Store) -> Team | None:
    team = team_here(store)
    return team and as_reviewer(store, team)


def _others_cards(store: Store) -> MemvetError | None:
    """A member who cannot decide the team's cards should still know that they are there."""
    if not (team := team_here(store)) or as_reviewer(store, team):
        return None
    total = sum(from_each([team], lambda _: [ask(team, "waiting", QUICK)["cards"]]))
    message = tr(
        f"Cards that wait for the team's reviewers: {total}. You hold no reviewer's token, so they are left out.",
        f"有 {total} 张卡片等待团队的审阅者处理。你没有审阅者令牌，因此这里不包括它们。",
    )
    return MemvetError("forbidden", message) if total else None


def _deciding(store: Store, ids: Sequence[str]) -> Team | None:
    """A decision is all or nothing, so it is made in one place."""
    team = holder(store, ids[0] if ids else None)
    if any(is_local(store, id) for id in ids) if team else any(holder(store, id) for id in ids[1:]):
        message = tr(
            "Some of these are the team's and some are your own. Decide them separately.",
            "其中一些属于团队，一些属于你自己。请分开处理。",
        )
        raise MemvetError("bad_decision", message)
    return team and reviewer(store, team)


def _latest(store: Store) -> str | None:
    """The member's own latest write, here or in this project's team: never a teammate's."""
    audit = store.ledger.audit
    events = [audit.event_of(audit.last_receipt(store.scope if store.named else None) or "")]
    try:
        if team := _reviewed_here(store):
            events += load_all(Event, ask(team, "last-write")["events"])
    except MemvetError as error:
        message = tr(
            f"{error} To undo a write on this machine, give its receipt from `memvet log`.",
            f"{error}如要撤回本机的操作，请给出 `memvet log` 中的回执。",
        )
        raise MemvetError(error.code, message) from None
    latest = max(filter(None, events), key=lambda each: each.at, default=None)
    return latest.receipt if latest else None
