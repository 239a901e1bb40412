from memvet.cli.new import new
from memvet.cli.reflect import reflect, topic

__all__ = ["new", "reflect", "topic"]
