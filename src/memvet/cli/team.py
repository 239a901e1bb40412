from memvet.cli.connect import connect
from memvet.cli.server import serve, token

__all__ = ["connect", "serve", "token"]
