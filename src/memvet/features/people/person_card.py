"""A person card: decided item by item, and shown in plain words: who, what happened, and in whose words."""

from collections.abc import Sequence

from memvet.core.cards.card_type import CardType
from memvet.core.decide.write import Write
from memvet.features.people import rejections
from memvet.features.people.clerk import UNWORDED
from memvet.frozen import frozen
from memvet.language.differences import differences
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.language.terms import search_terms
from memvet.model.cards import Change, Payload, Proposal
from memvet.model.describe import whose_words
from memvet.model.frame import particulars
from memvet.model.kinds.person import About
from memvet.model.views import CardView, Choice, RowView
from memvet.storage.store import Store


@frozen
class MadeIn(Payload):
    turn: str | None = None


class PersonCard(CardType):
    in_bulk = False

    def reject(self, write: Write, card: Proposal, change: Change) -> Change:
        return rejections.reduced(write, change)

    def was_rejected(self, store: Store, change: Change) -> bool:
        return rejections.item_digest(store, change) in {each.item for each in rejections.rejected(store)}

    def choices(self, change: Change) -> list[Choice]:
        usual = super().choices(change)
        if UNWORDED not in change.flags:
            return usual
        words = {"e": tr("Word the fact", "写成一条事实"), "a": tr("Keep it word for word", "按原话保留")}
        offered = (each._replace(words=words.get(each.key, each.words)) for each in usual)
        return sorted(offered, key=lambda each: each.verb != "edit")

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        name = next((each.draft.subject for each in changes or card.changes), "…")
        return CardView(tr(f"About {name}", f"关于 {name}"))

    def row(self, change: Change) -> RowView:
        kind = label(About.of(change.draft).type or change.kind)
        return (
            super()
            .row(change)
            ._replace(kind=kind, prose=lines(change), notes=[*particulars(change.draft), *_asking(change)])
        )


TYPE = PersonCard()


def lines(change: Change) -> list[str]:
    draft, old = change.draft, change.target_text if change.action == "replace" else None
    type = label(About.of(draft).type or draft.kind)
    what = type if change.action == "add" else f"{label(change.action)} · {type}"
    said = (
        tr(f"About {draft.subject} ({what})", f"关于{draft.subject}（{what}）"),
        draft.text,
        tr(f"in place of: {old}", f"替换：{old}") if old else "",
        *particulars(draft),
        *map(whose_words, draft.source),
        _caution(change),
        *_asking(change),
        _why(About.of(draft).continuity or ""),
    )
    return [one_line(line) for line in said if line]


def _asking(change: Change) -> list[str]:
    command = f"`memvet accept {change.id} --text …`"
    question = tr(
        f"This is only what you said. How should the fact read? Edit it, or run {command}",
        f"这只是你当时的原话。这条事实该怎么写？请修改，或运行 {command}",
    )
    return [question] if UNWORDED in change.flags else []


def _caution(change: Change) -> str:
    """A quote proves that the words were said, not that they support the claim."""
    draft = change.draft
    quotes = " | ".join(each.quote for each in draft.source if each.quote)
    if change.action == "retire" or About.of(draft).name or not quotes:
        return ""
    if (set(search_terms(draft.text)) - set(search_terms(draft.subject or ""))).isdisjoint(
        search_terms(quotes)
    ):
        return tr(
            "Check this: the quote says it in other words, or not at all",
            "请核对：引文的说法不同，或根本没有这么说",
        )
    unsaid = ", ".join(each.text for each in differences(draft.text, quotes) if each.side == "claim")
    return (
        tr(f"Check this: the quote does not say {unsaid}", f"请核对：引文中没有 {unsaid}") if unsaid else ""
    )


def _why(continuity: str) -> str:
    reason = {
        "identity": tr("knowing who they are", "以后认得出此人"),
        "relationship": tr("knowing how you are connected", "记得你们的关系"),
        "correction": tr("putting a mistake right", "更正错误"),
        "future_use": tr("later use", "以后用得上"),
        "interaction": tr("picking up where you left off", "下次聊起时接得上"),
        "assessment": tr("keeping your view of them", "留下你的看法"),
    }.get(continuity)
    return tr(f"Proposed for {reason}", f"提议理由：{reason}") if reason else ""
