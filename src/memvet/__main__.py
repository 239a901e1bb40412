"""The `memvet` command."""

import atexit
import gc
import os
import sys


def main() -> None:
    arguments = sys.argv[1:]
    # A hook must start fast, and must never exit with click's status 2, which blocks the owner's prompt.
    if arguments[:1] == ["hook"] and "--help" not in arguments:
        # The process lives for milliseconds: collecting garbage and tearing down would be a sixth of them.
        gc.disable()
        from memvet.hosts.hook import run

        os._exit(run(arguments[1:]))
    _command()


def _command() -> None:
    # Loading makes many objects and no garbage.
    gc.set_threshold(50_000)
    status = None

    @atexit.register
    def skip_teardown() -> None:
        """Registered first, so it runs last. All that is left is freeing objects, a sixth of a short command."""
        if isinstance(status, int):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)

    from memvet.cli.app import app

    try:
        app(prog_name="memvet")
    except SystemExit as ending:
        status = ending.code
        raise


if __name__ == "__main__":
    main()
