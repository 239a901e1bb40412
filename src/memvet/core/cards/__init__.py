"""The types of card. Each is one class, with its rules, its display and the payload that it stores.

The type NAME is the `TYPE` of a module `NAME_card.py`, in this folder or in a feature's. Nothing else lists them.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from memvet.model.cards import Proposal

if TYPE_CHECKING:
    from memvet.core.cards.card_type import CardType

_PACKAGE = Path(__file__).parents[2]


def type_of(card: Proposal) -> "CardType":
    return type_named(card.type)


@cache
def type_named(name: str) -> "CardType":
    """A type that a later release filed is decided by the rules that all share."""
    for folder in (Path(__file__).parent, *(_PACKAGE / "features").iterdir()):
        if name.isidentifier() and (folder / f"{name}_card.py").is_file():
            found: CardType = import_module(
                ".".join((*folder.relative_to(_PACKAGE.parent).parts, f"{name}_card"))
            ).TYPE
            return found
    from memvet.core.cards import card_type

    return card_type.CardType()
