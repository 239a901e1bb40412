"""The `memvet` command."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    # A hook must start fast, and must never exit with click's status 2, which blocks the owner's prompt.
    if arguments[:1] == ["hook"] and "--help" not in arguments:
        from memvet.hosts.hook import run

        sys.exit(run(arguments[1:]))
    from memvet.cli.app import app

    app(prog_name="memvet")


if __name__ == "__main__":
    main()
