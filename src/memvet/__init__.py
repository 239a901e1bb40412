"""Long-term memory for AI agents that its owner can vouch for."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memvet.agent import Agent
    from memvet.memory import Memory
    from memvet.model.cards import Change, Proposal
    from memvet.model.errors import MemvetError
    from memvet.model.record import Evidence, Record
    from memvet.model.results import Outcome, Receipt

__version__ = "0.1.0"
__all__ = ["Agent", "Change", "Evidence", "Memory", "MemvetError", "Outcome", "Proposal", "Receipt", "Record"]

# Loaded on first use: a hook runs on every prompt, and needs only part of the package.
_MODULES = {
    "Agent": "agent",
    "Memory": "memory",
    "MemvetError": "model.errors",
    **dict.fromkeys(("Change", "Proposal"), "model.cards"),
    **dict.fromkeys(("Evidence", "Record"), "model.record"),
    **dict.fromkeys(("Outcome", "Receipt"), "model.results"),
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'memvet' has no attribute {name!r}")
    return getattr(import_module(f"memvet.{_MODULES[name]}"), name)
