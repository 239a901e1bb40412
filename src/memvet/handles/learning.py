"""What only a door knows about `learn`: that the owner chose its prompt."""

from memvet.features.learn import asking
from memvet.memory import Memory


def note_asked(memory: Memory) -> None:
    memory._local(asking.note_asked)
