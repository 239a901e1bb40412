"""The one admission: from a draft, an agent's or the owner's, to a verdict. It reads, and never writes."""

from collections.abc import Callable

from memvet.core import kinds
from memvet.core.admit import (
    authority,
    consent,
    duplicates,
    evidence,
    person_names,
    privacy,
    timing,
    triggers,
    worth,
)
from memvet.core.admit.drafting import drafted
from memvet.core.admit.related import related
from memvet.core.admit.submission import Card, Duplicate, Refuse, Save, Submission, Verdict
from memvet.core.cards import type_named
from memvet.core.kinds import replacing
from memvet.core.serve.lookup import find_record
from memvet.frozen import replace
from memvet.model.cards import WRITING, Change, Related
from memvet.model.errors import MemvetError, Problem, all_of
from memvet.model.kinds import kind_named
from memvet.model.record import Record
from memvet.model.results import Outcome
from memvet.storage.store import Store

# Finds what a draft conflicts with or resembles, but for the record that it would replace.
Search = Callable[[Store, Record, str | None], list[Related]]
# Finds the target by its id. On a member's machine, it is the team's server that has it.
Find = Callable[..., Record]


def admit(
    store: Store, submission: Submission, check: evidence.Checker = evidence.check, search: Search = related
) -> Verdict:
    """Refuse it, call it a duplicate, put it on a card, or save it."""
    change, target, problems = examine(store, submission, check)
    requests = consent.requests_for(store, change, submission.turn) if submission.agent else []
    if submission.agent and not (
        requests or consent.is_said_to_be_asked(store, submission) or triggers.only_change(submission, target)
    ):
        unworthy = worth.worth(change.draft, store.config.min_score)
        problems += [problem for name, problem in unworthy.items() if name not in submission.unread]
    if problems:
        return Refuse(problems)
    change = privacy.kept_discreetly(store, change, by_agent=bool(submission.agent))

    same = None
    if change.action in WRITING:
        change, target = duplicates.renewing(store, change, target)
        same, is_news = duplicates.on_record(
            store, submission, change.draft, target, requested=bool(requests)
        )
        if same and not is_news:
            return Duplicate(Outcome("duplicate", same.id, related=[Related.to(same, "duplicate")]))
        change = replace(change, related=search(store, same or change.draft, change.target))
    if not submission.agent:
        overridden = find_record(store, submission.target) if submission.target and not target else None
        elsewhere = [replacing.still_holds_elsewhere(change.draft, overridden)] if overridden else []
        return Save(change, target, same, elsewhere)

    earlier, outdated = duplicates.on_a_card(store, submission, change, requested=bool(requests))
    saver = consent.saver(store, change, target, requests)
    if saver and (requests or not earlier):
        change = replace(change, draft=replace(change.draft, accepted_by=saver))
        return Save(change, target, same, [], outdated, answers_a_request=len(requests) == 1)
    if earlier:
        seen = Related(earlier.id, earlier.text, "duplicate", earlier.scope)
        return Duplicate(Outcome("duplicate", proposal_id=earlier.proposal_id, related=[seen]))
    card_type = kind_named(change.kind).card
    if not requests and type_named(card_type).was_rejected(store, change):
        return Duplicate(Outcome("duplicate"))
    return Card(change, card_type, submission.asked, outdated)


def examine(
    store: Store, submission: Submission, check: evidence.Checker = evidence.check, find: Find = find_record
) -> tuple[Change, Record | None, list[Problem]]:
    """The change that is asked for, its target, and all that is wrong with it but its worth."""
    unread, agent = submission.unread, submission.agent
    target, problems = _target(store, submission, find)
    secrets = authority.secrets_in(submission.draft)
    try:
        draft, target = drafted(store, submission, target)
    except MemvetError as error:
        return Change(draft=submission.draft), target, [*secrets, *all_of(unread), *problems, *error.problems]
    action = submission.action if submission.action == "retire" else "replace" if target else "add"
    if target and triggers.only_change(submission, target):
        draft = replace(draft, source=target.source, verified_at=target.verified_at)
    else:
        draft, unsupported = evidence.checked(store, draft, by_owner=not agent, checker=check)
        # A quote with a secret is masked where it was captured, so it would only seem to be missing.
        problems += [] if "source" in unread or secrets else unsupported
        lacking = kinds.required(store, draft) if agent and action in WRITING else []
        problems += [each for each in lacking if each.code != "missing_section" or "sections" not in unread]
    barred = authority.for_the_team(store, draft)
    if agent:
        barred = person_names.wrong_tool(target) + (barred or authority.authority(store, agent, draft.scope))
    flags = authority.flags(draft)
    flags += privacy.personal_flags(store, draft, by_agent=bool(agent), is_new=action in WRITING)
    change = Change(action=action, draft=draft, target=target.id if target else None, flags=flags)
    return change, target, [*all_of(unread), *problems, *barred, *secrets]


def _target(store: Store, submission: Submission, find: Find) -> tuple[Record | None, list[Problem]]:
    if not submission.target:
        return None, []
    try:
        target = find(store, submission.target, as_agent=bool(submission.agent))
    except MemvetError as error:
        return None, error.problems
    # The owner may repeat a replacement that was made, which is a duplicate and no fault.
    return target, timing.changeable(target, submission.action) if submission.agent else []
