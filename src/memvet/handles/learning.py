"""What only a door knows about `learn`: that the owner chose its prompt, or said yes in its form."""

from memvet.agent import Agent
from memvet.features.learn import asking
from memvet.memory import Memory


def note_asked(memory: Memory) -> None:
    memory._local(asking.note_asked)


def is_in_doubt(agent: Agent) -> bool:
    """A person is there, and memvet cannot tell that they asked."""
    return not agent._turn.scripted and not agent._local(asking.has_asked, agent._turn)
