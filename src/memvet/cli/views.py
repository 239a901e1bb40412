"""The core's results, as a person reads them."""

from collections.abc import Iterable, Sequence

from memvet.cli.output import say, warn
from memvet.model.cards import Change
from memvet.model.record import Record
from memvet.model.results import Finding, Outcome, Receipt
from memvet.recall.frame import record_line
from memvet.text.language import label, tr


def not_recorded() -> str:
    return tr("not recorded", "未记录")


def count(number: int, english: str, chinese: str) -> str:
    return tr(f"{number:,} {english}{'' if number == 1 else 's'}", f"{number:,} {chinese}")


def show_records(records: Iterable[Record]) -> None:
    for record in records:
        say(record_line(record))


def show_changes(changes: Sequence[Change], limit: int = 20) -> None:
    for change in changes[:limit]:
        say(change.id, " ", label(change.action), " ", change.text)


def show_receipt(receipt: Receipt, headline: str = "") -> None:
    say(headline or label(receipt.action))
    for warning in receipt.warnings:
        warn(warning.message)


def show_outcome(outcome: Outcome) -> None:
    say(outcome.status)


def show_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        say(finding.message)
