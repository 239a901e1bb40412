"""The five promises, held against a small model through any order of events.

For a long run: PROMISE_RUNS=500 pytest tests/core/test_promises.py
"""

import os
import shutil
import tempfile
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support import WORTHY, files_holding

from memvet import Memory, MemvetError

PICK = st.integers(0, 50)
DAYS = st.sampled_from([0, 0, 0, 2, 5])
NEVER = 10**6


@dataclass
class Fact:
    """Days are counted from the start of the run."""

    word: str
    scope: str
    starts: int
    ends: int = NEVER
    runs_out: int = NEVER
    status: str = "active"
    replaces: str | None = None
    cites_file: bool = False
    rests_on: str | None = None
    undone: bool = False

    def holds(self, day):
        return self.status not in ("candidate", "revoked") and self.starts <= day < min(
            self.ends, self.runs_out
        )


class Promises(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.moment, self.day, self.words = datetime(2026, 3, 2, 12).astimezone(UTC), 0, 0
        self.memory = Memory(self.folder / "home", "atlas", cwd=self.folder, clock=self.clock)
        self.server = Memory(self.folder / "home", "atlas", cwd=self.folder, clock=self.clock)  # never closed
        self.facts = {}  # by record id
        self.cards = {}  # the fact on each waiting card
        self.policy = set()  # the words that the policy file holds
        self.forgotten = []
        self.undoable = None  # the latest receipt, with the model as it was before

    def teardown(self):
        self.memory.close()
        self.server.close()
        shutil.rmtree(self.folder)

    def clock(self):
        self.moment += timedelta(milliseconds=1)
        return self.moment

    def iso(self, day):
        return (date(2026, 3, 2) + timedelta(day)).isoformat()

    def fact(self, scope="project:atlas", ahead=0, **fields):
        self.words += 1
        return Fact(f"zq{self.words:04}xk", scope, self.day + ahead, **fields)

    def text(self, fact):
        return f"Widget {fact.word}"

    def pick(self, number, *statuses):
        ids = [id for id, fact in self.facts.items() if fact.status in statuses]
        return ids[number % len(ids)] if ids else None

    def write_policy(self):
        (self.folder / "policy.md").write_text("".join(f"Widget {word}\n" for word in self.policy))

    def wrote(self, receipt):
        with Memory(self.memory.home, cwd=self.folder) as everywhere:
            assert receipt.id in [event.receipt for event in everywhere.log(5)]
        self.undoable = receipt.id, deepcopy(self.facts), deepcopy(self.cards)

    def enter(self, id, fact):
        self.facts[id] = fact
        if fact.replaces and fact.status == "active":
            old = self.facts[fact.replaces]
            fact.starts = max(fact.starts, old.starts)
            old.status, old.ends = "superseded", fact.starts

    @initialize()
    def start(self):
        self.remember("project:atlas", 0)

    @rule(scope=st.sampled_from(["global", "project:atlas", "project:borealis", "role:sales"]), lasts=DAYS)
    def remember(self, scope, lasts):
        fact = self.fact(scope, runs_out=self.day + lasts + 1 if lasts else NEVER)
        outcome = self.memory.remember(
            self.text(fact), scope=scope, valid_until=(lasts and self.iso(self.day + lasts)) or None
        )
        self.wrote(outcome.receipt)
        self.enter(outcome.record_id, fact)

    @rule()
    def remember_from_the_policy(self):
        fact = self.fact(cites_file=True)
        self.policy.add(fact.word)
        self.write_policy()
        outcome = self.memory.remember(self.text(fact), source="policy.md", quote=self.text(fact))
        self.wrote(outcome.receipt)
        self.enter(outcome.record_id, fact)

    @rule(number=PICK)
    def remember_on_a_record(self, number):
        id = self.pick(number, "active")
        if id and self.facts[id].starts <= self.day:
            fact = self.fact(rests_on=id)
            outcome = self.memory.remember(self.text(fact), source=[{"type": "record", "record_id": id}])
            self.wrote(outcome.receipt)
            self.enter(outcome.record_id, fact)

    @rule(number=PICK, ahead=DAYS)
    def replace(self, number, ahead):
        id = self.pick(number, "active")
        if id and self.facts[id].starts <= self.day:
            fact = self.fact(self.facts[id].scope, ahead, replaces=id)
            outcome = self.memory.remember(self.text(fact), replaces=id, valid_from=self.iso(fact.starts))
            self.wrote(outcome.receipt)
            self.enter(outcome.record_id, fact)

    @rule(number=PICK)
    def amend(self, number):
        """A new tag makes a new version, which rests on the same evidence and has held as long."""
        id = self.pick(number, "active")
        if id and (old := self.facts[id]).holds(self.day) and self.is_backed(old, self.day):
            self.words += 1
            outcome = self.memory.remember(self.text(old), replaces=id, tags=[f"tag{self.words}"])
            self.wrote(outcome.receipt)
            self.enter(outcome.record_id, replace(old, replaces=id))

    @rule(number=PICK, revoke=st.booleans())
    def end(self, number, revoke):
        if id := self.pick(number, "active"):
            self.wrote((self.memory.revoke if revoke else self.memory.retire)(id))
            fact = self.facts[id]
            fact.status, fact.ends = "revoked" if revoke else "archived", self.day
            if fact.starts > self.day and (old := self.facts.get(fact.replaces)):
                old.status, old.ends = "active", NEVER

    @rule(
        number=PICK,
        replacing=st.booleans(),
        evidence=st.sampled_from(["file", "message", "relayed", "invented"]),
    )
    def propose(self, number, replacing, evidence):
        target = self.pick(number, "active") if replacing else None
        taken = target in [fact.replaces for fact in self.cards.values()]
        if target and (taken or self.facts[target].scope != "project:atlas"):
            target = None
        fact = self.fact(replaces=target, cites_file=evidence == "file")
        text = self.text(fact)
        if evidence == "file":
            self.policy.add(fact.word)
        if evidence == "message":
            self.memory.observe(f"{text} came up today")
        self.write_policy()
        source = {"type": evidence, "quote": text}
        if evidence in ("file", "invented"):
            source |= {"type": "file", "path": "policy.md", "verified": True}
        outcome = self.memory.agent("drafter").propose(text, target=target, source=[source], **WORTHY)
        assert outcome.status == ("refused" if evidence == "invented" else "pending")
        if outcome.proposal_id:
            self.cards[outcome.proposal_id] = fact
            self.undoable = None

    @precondition(lambda self: self.cards)
    @rule(number=PICK, decision=st.sampled_from(["accept", "accept", "unconfirmed", "reject"]))
    def decide(self, number, decision):
        card = list(self.cards)[number % len(self.cards)]
        fact = self.cards[card]
        target = self.facts.get(fact.replaces)
        doomed = (fact.replaces and (not target or target.status != "active")) or (
            fact.cites_file and fact.word not in self.policy
        )
        try:
            receipt = (
                self.memory.reject(card)
                if decision == "reject"
                else self.memory.accept(card, unconfirmed=decision == "unconfirmed")
            )
        except MemvetError:
            assert doomed
            return
        self.wrote(receipt)
        del self.cards[card]
        if decision != "reject":
            assert not doomed
            fact.starts, fact.status = self.day, "active" if decision == "accept" else "candidate"
            self.enter(receipt.records[0], fact)

    @precondition(lambda self: self.undoable)
    @rule()
    def undo(self):
        receipt, before, self.cards = self.undoable
        self.memory.undo(receipt)
        for fact in self.facts.values():
            fact.status, fact.undone = "revoked", True
        self.facts, self.undoable = self.facts | before, None

    @rule(number=PICK, accept=st.booleans())
    def edit_by_hand(self, number, accept):
        if not (id := self.pick(number, "active")):
            return
        old = self.facts[id]
        fact = self.fact(old.scope, replaces=id, runs_out=old.runs_out)
        if old.runs_out <= self.day:
            return
        (path,) = self.memory.home.rglob(f"*{id}.md")
        path.write_text(path.read_text().removesuffix(f"{old.word}\n") + f"{fact.word}\n")
        (change,) = self.memory.sync().changes
        self.only_what_was_accepted_and_holds_is_served()
        receipt = (self.memory.accept if accept else self.memory.reject)(change.id)
        if accept:
            self.enter(receipt.records[0], fact)
        self.undoable = None

    @precondition(lambda self: self.policy)
    @rule(number=PICK)
    def change_the_policy(self, number):
        self.policy.remove(sorted(self.policy)[number % len(self.policy)])
        self.write_policy()

    @rule(days=st.sampled_from([1, 3]))
    def let_time_pass(self, days):
        self.day += days
        self.moment += timedelta(days)

    @rule(number=PICK)
    def forget(self, number):
        id = self.pick(number, "active", "archived")
        later = [fact.replaces for fact in (*self.facts.values(), *self.cards.values())]
        line = [id]
        while line[-1] in self.facts and self.facts[line[-1]].replaces:
            line.append(self.facts[line[-1]].replaces)
        # The model knows what forgetting does to a plain line of versions, with no branches.
        plain = id not in later and all(later.count(each) == 1 and each in self.facts for each in line[1:])
        if id and plain:
            self.memory.forget(id)
            self.forgotten += [self.facts.pop(each).word for each in line]
            self.undoable = None

    @rule()
    def lose_the_ledger(self):
        before = self.memory.records(status="all", everywhere=True)
        self.memory.close()
        for path in self.memory.home.glob("ledger.db*"):
            path.unlink()
        assert self.memory.rebuild().findings == []
        assert self.memory.records(status="all", everywhere=True) == before
        self.cards, self.undoable = {}, None

    @precondition(lambda self: self.memory.home.joinpath("ledger.db").read_bytes().startswith(b"SQLite"))
    @rule()
    def restore_a_backup_under_the_open_server(self):
        backup = self.memory.backup(self.folder / "backup")
        shutil.rmtree(self.memory.home)
        backup.rename(self.memory.home)

    @invariant()
    def only_what_was_accepted_and_holds_is_served(self):
        """Consent and currency."""
        for day in (self.day - 2, self.day + 3, self.day):
            expected = {
                id for id, fact in self.facts.items() if fact.holds(day) and self.is_served(fact, day)
            }
            hits = self.server.agent("reader").recall("widget", limit=100, as_of=self.iso(day)).hits
            assert {hit.id for hit in hits} == expected
        assert set(self.memory.context(budget=100_000).records) == expected

    def is_served(self, fact, day):
        return fact.scope in ("global", "project:atlas") and self.is_backed(fact, day)

    def latest_wording(self, id):
        """The fact or, if it was amended, its last amendment."""
        fact = self.facts.get(id)
        for later, each in self.facts.items():
            if (
                fact
                and fact.status == "superseded"
                and (each.replaces, each.word) == (id, fact.word)
                and not each.undone
            ):
                return self.latest_wording(later)
        return fact

    def is_backed(self, fact, day):
        if fact.rests_on:
            cited = self.latest_wording(fact.rests_on)
            fell = (
                not cited or cited.status == "revoked" or (cited.status == "superseded" and cited.ends <= day)
            )
            return not fell and self.is_backed(cited, day)
        over = fact.status != "active" or fact.runs_out <= self.day
        return not fact.cites_file or fact.word in self.policy or over

    @invariant()
    def every_record_is_kept_with_its_source_and_its_file(self):
        """Evidence, no loss and plain files."""
        records = self.memory.records(status="all", everywhere=True)
        assert {each.id: each.text for each in records} == {
            id: self.text(fact) for id, fact in self.facts.items()
        }
        for record in records:
            assert record.source
            assert all(
                each.verified == (each.type != "relayed" and not each.erased) for each in record.source
            )
            (path,) = self.memory.home.rglob(f"*{record.id}.md")
            assert path.read_text().endswith(f"\n{record.text}\n")
        assert [card.id for card in self.memory.inbox() if card.id not in self.cards] == []

    @invariant()
    def what_was_forgotten_stays_gone(self):
        for word in self.forgotten[-3:]:
            assert files_holding(self.memory.home, word) == []


TestPromises = Promises.TestCase
TestPromises.settings = settings(
    max_examples=int(os.environ.get("PROMISE_RUNS", 20)), stateful_step_count=30, phases=[Phase.generate]
)
