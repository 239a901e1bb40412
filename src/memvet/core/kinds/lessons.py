"""Moved to the model."""

from memvet.model.kinds.lesson import is_eligible

__all__ = ["is_eligible"]
