"""What the shell offers for an id or a project."""

import click


def projects(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return []


def record_ids(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return []
