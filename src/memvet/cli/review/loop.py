"""Which card comes next, and what each key does."""

from collections import Counter
from typing import NamedTuple

from memvet.cli.results import show_changes, show_problems, show_rewritten, show_warnings
from memvet.cli.review.drawing import draw_change, draw_heading, draw_keys
from memvet.cli.review.keys import Keyboard, PipedKeys
from memvet.cli.terminal import progress_bar, say
from memvet.handles.review import CardDisplay, Review
from memvet.language.messages import tr
from memvet.memory import Memory
from memvet.model.cards import Change, Proposal
from memvet.model.describe import card_line, count, dotted, outcome_of
from memvet.model.errors import MemvetError
from memvet.model.results import Receipt
from memvet.model.views import Choice

_PREVIEW = 5


class Step(NamedTuple):
    """One question: a whole card, or one of its changes."""

    card: str
    change: str | None = None
    place: str = ""


class Decision(NamedTuple):
    receipt: str
    position: int
    verb: str
    changes: int


class ReviewLoop:
    """Each step is read from the ledger when its turn comes, since any decision can change the later ones."""

    def __init__(
        self, memory: Memory, cards: list[Proposal], keys: Keyboard | PipedKeys, quickly: bool
    ) -> None:
        """`quickly` goes straight to the changes, and asks no reason for rejecting one."""
        self._quickly = quickly
        self._memory = memory
        self._card = Review(memory).card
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
            tally[decision.verb] += decision.changes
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

    def _pending(self, id: str) -> list[Change]:
        return card.changes if (card := self._card(id)) else []

    def _opening(self, card: Proposal) -> list[Step]:
        return [Step(card.id)] if _in_bulk(card) and not self._quickly else self._rows(card.id)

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

    def _ask(self, offered: dict[str, str]) -> str | None:
        """The key that was pressed, unless it is one that works the same everywhere."""
        if offered:
            offered = offered | {"n": tr("Not now", "暂不处理")}
        if self._decisions:
            offered = offered | {"u": tr("Undo", "撤回")}
        offered = offered | {"q": tr("Quit", "退出")}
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
            self._ask({})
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
        offered = {each.key: each for each in _in_bulk(card)}
        key = self._ask(_meanings(offered) | {"o": tr("One by one", "逐项决定")})
        if key == "o":
            self._ask_instead(card.id, self._rows(card.id))
        elif key and offered[key].verb in ("accept", "vouch"):
            self._accept_what_needs_no_choice(card, offered[key])
        elif key:
            self._decide(offered[key], [card.id], card.pending)

    def _accept_what_needs_no_choice(self, card: Proposal, choice: Choice) -> None:
        changes = self._pending(card.id)
        is_unjudged = CardDisplay(card.type).is_unjudged
        clear = [
            each.id
            for each in changes
            if not (each.conflicts or each.blocked or (choice.verb == "accept" and is_unjudged(each)))
        ]
        if len(clear) == len(changes):
            self._decide(choice, [card.id], len(clear))
        elif not clear or self._decide(choice, clear, len(clear)):
            say((tr("The rest need a choice each.", "其余各项需要逐一决定。"), "yellow"))
            self._ask_instead(card.id, self._rows(card.id))

    def _ask_about_change(self, step: Step) -> None:
        if not (card := self._card(step.change or "", text=self._edited)):
            self._go_to(self._position + 1)
            return
        [change] = card.changes
        target = self._memory.show(change.target) if change.target and change.target_text else None
        self._heading(card, step.place and tr(f"change {step.place}", f"第 {step.place} 项"))
        draw_change(card, change, target)
        offered = {each.key: each for each in CardDisplay(card.type).choices(change)}
        rest = {"w": tr("The rest at once", "其余一并决定")} if _in_bulk(card) else {}
        key = self._ask(_meanings(offered) | rest)
        if key == "w":
            self._ask_instead(card.id, [Step(card.id)])
        elif key and offered[key].verb == "edit":
            self._edit(offered[key], change)
        elif key:
            self._decide(offered[key], [change.id])

    # Deciding

    def _edit(self, choice: Choice, change: Change) -> None:
        if not (text := self._keys.line(tr("Text: ", "内容："), change.text)):
            return
        self._edited = text
        # The new words may conflict with a record, which the owner then settles.
        if (card := self._card(change.id, text=text)) and not card.changes[0].conflicts:
            self._decide(choice._replace(verb="accept"), [change.id])

    def _decide(self, choice: Choice, ids: list[str], changes: int = 1) -> bool:
        try:
            receipt = self._carry_out(choice, ids)
        except MemvetError as error:
            self._fail(error)
            return False
        if receipt is None:
            return False
        self._decisions.append(Decision(receipt.id, self._position, choice.verb, changes))
        amount = count(changes, "change", "项变更") if changes > 1 else ", ".join(receipt.records[:1])
        say(
            (dotted(outcome_of(choice.verb), amount), "green"),
            ("  " + tr("receipt ", "回执 ") + receipt.id, "dim"),
        )
        show_rewritten(receipt.files)
        show_warnings(receipt)
        self._go_to(self._position + 1)
        return True

    def _carry_out(self, choice: Choice, ids: list[str]) -> Receipt | None:
        if choice.verb == "reject":
            reason = (
                ""
                if self._quickly
                else self._keys.line(tr("Reason (Enter for none): ", "原因（可直接回车）："))
            )
            return None if reason is None else self._memory.reject(*ids, reason=reason)
        if choice.verb == "vouch":
            return self._memory.confirm(*ids)
        with progress_bar() as progress:
            return self._memory.accept(
                *ids,
                text=choice.text or self._edited,
                unconfirmed=choice.verb == "unconfirmed",
                replaces=choice.replaces,
                progress=progress,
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


def _in_bulk(card: Proposal) -> list[Choice]:
    """A card that cannot be accepted whole, such as a person's, is asked about change by change."""
    return CardDisplay(card.type).bulk_choices(card)


def _meanings(offered: dict[str, Choice]) -> dict[str, str]:
    return {key: choice.words for key, choice in offered.items()}
