"""Moved to `memvet.model.checklist`."""

from memvet.model.checklist import *  # noqa: F403
