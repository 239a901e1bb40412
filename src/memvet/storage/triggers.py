"""A quick look at the ledger's triggers, before every tool call.

This is the one query outside `ledger`, which takes several times longer to load than such a call may cost.
"""

import os
from _sqlite3 import OperationalError, connect  # `sqlite3` would load `datetime` too

_PATIENCE = 0.2


def patterns(home: str, type: str) -> list[str] | None:
    """Those of every scope. None if only the ledger can tell, as before its migration or on a read-only disk."""
    if not os.path.exists(ledger := os.path.join(home, "ledger.db")):
        return []
    try:
        connection = connect(ledger, timeout=_PATIENCE)
        try:
            sql = "SELECT CAST(pattern AS TEXT) FROM triggers WHERE type = ?"
            return [pattern for (pattern,) in connection.execute(sql, (type,))]
        finally:
            connection.close()
    except OperationalError:
        return None
