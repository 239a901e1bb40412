"""Moved to `memvet.model.describe`."""

from memvet.model.describe import *  # noqa: F403
