"""Messages that say the same are one group, and the groups likeliest to last come first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from memvet.features.learn.messages import Heard
from memvet.features.learn.restating import is_a_repeat, terms_of
from memvet.features.learn.statements import LIKELY, LONGEST, statement, weight_of

COMPARED = 4_000  # how many of the likeliest are searched for repeats in other words
T = TypeVar("T")


class Index(Generic[T]):
    """Things by the words of a text."""

    def __init__(self, entries: Iterable[tuple[str, T]] = ()) -> None:
        self._things: list[tuple[int, T]] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for text, thing in entries:
            self.add(terms_of(text), thing)

    def add(self, terms: set[str], thing: T) -> None:
        for term in terms:
            self._places[term].append(len(self._things))
        self._things.append((len(terms), thing))

    def near(self, terms: set[str], most: int = 5) -> list[T]:
        """Those with the largest share of words in common."""
        shared: Counter[int] = Counter()
        for term in terms:
            shared.update(self._places.get(term, ())[:500])
        found = [(count, *self._things[at]) for at, count in shared.most_common(4 * most)]
        found.sort(key=lambda each: -each[0] / (len(terms) + each[1]))
        return [thing for _, _, thing in found[:most]]


@dataclass(slots=True)
class Group:
    score: float
    messages: list[Heard]  # the first words it best

    @property
    def text(self) -> str:
        return statement(self.messages[0].words)

    @property
    def newest_first(self) -> list[Heard]:
        return sorted(self.messages, key=lambda each: each.at, reverse=True)

    @property
    def likelihood(self) -> float:
        """ "Go on" is repeated too, so repeats only add to some other sign."""
        conversations = len({each.conversation for each in self.messages})
        return self.score + (min(conversations - 1, 3) if self.score >= LIKELY else 0)


def ranked(messages: list[Heard]) -> list[Group]:
    alike: dict[str, list[Heard]] = defaultdict(list)
    for heard in sorted(messages, key=lambda each: each.at, reverse=True):
        alike[heard.raw].append(heard)
    groups = [Group(weight_of(text), same) for text, same in alike.items()]
    groups.sort(key=lambda group: -group.likelihood)
    return sorted([*_merged(groups[:COMPARED]), *groups[COMPARED:]], key=lambda group: -group.likelihood)


def _merged(groups: list[Group]) -> Iterator[Group]:
    leaders: Index[tuple[str, Group]] = Index()
    for group in groups:
        text = statement(group.messages[0].raw)[:LONGEST]
        near = leaders.near(terms := terms_of(text), 3)
        if leader := next((other for its, other in near if is_a_repeat(its, text)), None):
            leader.messages += group.messages
        else:
            leaders.add(terms, (text, group))
            yield group
