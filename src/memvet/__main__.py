"""The `memvet` command."""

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
    # Loading makes many objects and no garbage, and at the end nothing is worth collecting.
    gc.set_threshold(50_000)
    from memvet.cli.app import app

    try:
        app(prog_name="memvet")
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
