import json
from dataclasses import dataclass

import pytest
from click.testing import CliRunner
from support import WORTHY, relayed

from memvet.cli.app import app


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def run(monkeypatch):
    """Runs a command in this process, in the project atlas unless it names another."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, input=None):
        given = ["--project", "atlas", *map(str, arguments)]
        result = CliRunner().invoke(app, given, input=input, catch_exceptions=False, prog_name="memvet")
        return Ran(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def data(run):
    def data(*arguments, status=0, input=None):
        ran = run(*arguments, "--json", input=input)
        assert ran.status == status, ran
        return json.loads(ran.out)

    return data


@pytest.fixture
def suggest(memory):
    """Files an agent's card, and returns its id."""

    def suggest(text, quote=None, **fields):
        outcome = memory.agent("drafter").propose(
            text, **{"source": relayed(quote or text)} | WORTHY | fields
        )
        assert outcome.status == "pending", outcome
        return outcome.proposal_id

    return suggest
