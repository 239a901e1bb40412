"""One sitting over the inbox: which card comes next, and what each key does."""

from collections import Counter
from typing import NamedTuple

from memvet.cli.cards import draw_change, draw_heading, draw_keys
from memvet.cli.keys import Keyboard, PipedKeys
from memvet.cli.output import progress_bar, say
from memvet.cli.views import show_changes, show_problems, show_rewritten, show_warnings
from memvet.gates.lessons import is_eligible
from memvet.memory import Memory
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.results import Receipt
from memvet.recall.describe import card_line, count, dotted
from memvet.review import inbox
from memvet.team import routed
from memvet.text.language import tr

_PREVIEW = 5
# These are always decided change by change: an agent's are rivals, and a person's items each need a look.
_NEVER_WHOLE = ("proposal", "person")


class Step(NamedTuple):
    """One question: a whole card, or one of its changes."""

    card: str
    change: str | None = None
    place: str = ""


class Decision(NamedTuple):
    receipt: str
    position: int
    outcome: str
    changes: int


class Sitting:
    """Each step is read from the ledger when its turn comes, since any decision can change the later ones."""

    def __init__(self, memory: Memory, cards: list[Proposal], keys: Keyboard | PipedKeys) -> None:
        self._memory = memory
        self._keys = keys
        self._numbers = {card.id: f"{number}/{len(cards)}" for number, card in enumerate(cards, 1)}
        self._steps = [step for card in cards for step in self._opening(card)]
        self._position = 0
        self._edited: str | None = None
        self._decisions: list[Decision] = []
        self._over = False

    def tally(self) -> Counter[str]:
        tally: Counter[str] = Counter()
        for decision in self._decisions:
            tally[decision.outcome] += decision.changes
        return tally

    def run(self) -> None:
        while not self._over:
            if self._position == len(self._steps):
                self._offer_last_undo()
            elif (step := self._steps[self._position]).change:
                self._ask_about_change(step)
            else:
                self._ask_about_card(step)

    # The order of questions

    def _card(self, id: str, limit: int | None = None, text: str | None = None) -> Proposal | None:
        with self._memory._store() as store:
            return routed(inbox.read)(store, id, limit, text)

    def _pending(self, id: str) -> list[Change]:
        return card.changes if (card := self._card(id)) else []

    def _opening(self, card: Proposal) -> list[Step]:
        whole = card.pending > 1 and card.type not in _NEVER_WHOLE
        return [Step(card.id)] if whole else self._rows(card.id)

    def _rows(self, card: str) -> list[Step]:
        changes = self._pending(card)
        return [
            Step(card, change.id, f"{number}/{len(changes)}" if len(changes) > 1 else "")
            for number, change in enumerate(changes, 1)
        ]

    def _ask_instead(self, card: str, steps: list[Step]) -> None:
        later = [step for step in self._steps[self._position :] if step.card != card]
        self._steps[self._position :] = steps + later
        self._edited = None

    def _go_to(self, position: int) -> None:
        self._position, self._edited = position, None

    # Asking

    def _choice(self, offered: dict[str, str]) -> str | None:
        """The key that was pressed, unless it is one that works the same everywhere."""
        if offered:
            offered = offered | {"n": tr("not now", "暂不处理")}
        if self._decisions:
            offered = offered | {"u": tr("undo", "撤回")}
        offered = offered | {"q": tr("quit", "退出")}
        draw_keys(offered)
        key = self._keys.key(offered)
        if key in ("q", None):
            self._over = True
        elif key == "n":
            self._go_to(self._position + 1)
        elif key == "u":
            self._undo()
        else:
            return key
        return None

    def _offer_last_undo(self) -> None:
        if self._decisions:
            say("\n", tr("That was the last card.", "这是最后一张卡片。"))
            self._choice({})
        else:
            self._over = True

    def _heading(self, card: Proposal, place: str) -> None:
        number = self._numbers[card.id]
        draw_heading(dotted(tr(f"Card {number}", f"卡片 {number}"), place, card_line(card)))

    def _ask_about_card(self, step: Step) -> None:
        if not (card := self._card(step.card, _PREVIEW)):
            self._go_to(self._position + 1)
            return
        self._heading(card, count(card.pending, "change", "项变更"))
        show_changes(card.changes, _PREVIEW, card.pending, card.type)
        key = self._choice(_card_keys(card))
        if key == "o":
            self._ask_instead(card.id, self._rows(card.id))
        elif key in ("a", "v"):
            self._accept_what_needs_no_choice(card, key)
        elif key:
            self._decide(key, [card.id], card.pending)

    def _accept_what_needs_no_choice(self, card: Proposal, key: str) -> None:
        changes = self._pending(card.id)
        clear = [change.id for change in changes if not change.conflicts and not change.blocked]
        if len(clear) == len(changes):
            self._decide(key, [card.id], len(clear))
        elif not clear or self._decide(key, clear, len(clear)):
            say((tr("The rest need a choice each.", "其余各项需要逐一决定。"), "yellow"))
            self._ask_instead(card.id, self._rows(card.id))

    def _read(self, step: Step) -> tuple[Proposal, Change, Record | None] | None:
        if not (card := self._card(step.change or "", text=self._edited)):
            return None
        change = card.changes[0]
        return (
            card,
            change,
            self._memory.show(change.target) if change.target and change.target_text else None,
        )

    def _ask_about_change(self, step: Step) -> None:
        if not (found := self._read(step)):
            self._go_to(self._position + 1)
            return
        card, change, target = found
        self._heading(card, step.place and tr(f"change {step.place}", f"第 {step.place} 项"))
        draw_change(change, target, card.type)
        key = self._choice(_change_keys(card, change))
        if key == "w":
            self._ask_instead(card.id, [Step(card.id)])
        elif key == "e":
            self._edit(step, change)
        elif key:
            self._decide(key, [change.id], 1, _replaceable(change).get(key))

    # Deciding

    def _edit(self, step: Step, change: Change) -> None:
        if not (text := self._keys.line(tr("Text: ", "内容："), change.text)):
            return
        self._edited = text
        # The new words may conflict with a record, which the owner then settles.
        if (found := self._read(step)) and not found[1].conflicts:
            self._decide("a", [change.id], 1)

    def _decide(self, key: str, ids: list[str], changes: int, replaces: str | None = None) -> bool:
        try:
            receipt = self._carry_out(key, ids, replaces)
        except MemvetError as error:
            self._fail(error)
            return False
        if receipt is None:
            return False
        outcome = {"r": "rejected", "c": "unconfirmed"}.get(key, "accepted")
        self._decisions.append(Decision(receipt.id, self._position, outcome, changes))
        amount = count(changes, "change", "项变更") if changes > 1 else ", ".join(receipt.records[:1])
        say(
            (dotted(outcomes()[outcome], amount), "green"),
            ("  " + tr("receipt ", "回执 ") + receipt.id, "dim"),
        )
        show_rewritten(receipt.files)
        show_warnings(receipt)
        self._go_to(self._position + 1)
        return True

    def _carry_out(self, key: str, ids: list[str], replaces: str | None) -> Receipt | None:
        if key == "r":
            reason = self._keys.line(tr("Reason (Enter for none): ", "原因（可直接回车）："))
            return None if reason is None else self._memory.reject(*ids, reason=reason)
        if key == "v":
            return self._memory.confirm(*ids)
        with progress_bar() as progress:
            return self._memory.accept(
                *ids, text=self._edited, unconfirmed=key == "c", replaces=replaces, progress=progress
            )

    def _undo(self) -> None:
        try:
            show_warnings(self._memory.undo(self._decisions[-1].receipt))
        except MemvetError as error:
            self._fail(error)
            return
        say((tr("Undone.", "已撤回。"), "green"))
        self._go_to(self._decisions.pop().position)

    def _fail(self, error: MemvetError) -> None:
        # Keys that were piped in were meant for the cards after this one.
        if isinstance(self._keys, PipedKeys):
            raise error
        show_problems(error.problems)
        self._edited = None


def outcomes() -> dict[str, str]:
    return {
        "accepted": tr("Accepted", "已采纳"),
        "unconfirmed": tr("Left unconfirmed", "已留待确认"),
        "rejected": tr("Rejected", "已拒绝"),
    }


def _card_keys(card: Proposal) -> dict[str, str]:
    keys = {"a": tr("accept all", "全部采纳"), "o": tr("one by one", "逐项决定")}
    if card.type == "tidy":
        keys["v"] = tr("vouch for all", "全部担保")
    if card.type == "import":
        keys["c"] = tr("leave all unconfirmed", "全部留待确认")
    return keys | {"r": tr("reject all", "全部拒绝")}


def _replaceable(change: Change) -> dict[str, str]:
    """The key for each record that the change could take the place of."""
    ids = [other.id for other in change.conflicts] if change.action == "add" else []
    return dict(zip("123456789" if ids[1:] else "p", ids, strict=False))


def _change_keys(card: Proposal, change: Change) -> dict[str, str]:
    keys = _accepting_keys(change) if not change.blocked else {}
    if card.type == "tidy" and change.origin.get("action") == "confirm":
        keys["v"] = tr("vouch for it", "为它担保")
    if is_eligible(change.draft) and not change.blocked and not change.conflicts:
        keys["v"] = tr("all four hold: serve it", "四点都成立，开始提供")
    keys["r"] = tr("reject", "拒绝")
    if card.pending > 1 and card.type not in _NEVER_WHOLE:
        keys["w"] = tr("the rest at once", "其余一并决定")
    return keys


def _accepting_keys(change: Change) -> dict[str, str]:
    if change.action not in WRITING:
        return {"a": tr("accept", "采纳")}
    if change.conflicts:
        keys = {key: tr(f"replace {id}", f"替换 {id}") for key, id in _replaceable(change).items()}
        if not any(other.same_key for other in change.conflicts):
            keys["k"] = tr("keep both", "两条都保留")
        keys["e"] = tr("edit", "修改")
    else:
        keys = {"a": tr("accept", "采纳"), "e": tr("edit and accept", "修改后采纳")}
    return keys | {"c": tr("leave unconfirmed", "留待确认")}
