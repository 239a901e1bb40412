"""What the owner types, at a terminal or through a pipe."""

import sys

import click


def read_line(prompt: str) -> str | None:
    """None at the end of the input."""
    click.echo(prompt, nl=False, err=True)
    line = sys.stdin.readline()
    return line.strip() if line else None
