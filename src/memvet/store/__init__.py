"""The home on disk, and the `Store` through which one call sees it."""

from memvet.store.home import Home
from memvet.store.store import Store

__all__ = ["Home", "Store"]
