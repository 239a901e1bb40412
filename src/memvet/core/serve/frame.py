"""Moved to `memvet.model.frame`."""

from memvet.model.frame import *  # noqa: F403
