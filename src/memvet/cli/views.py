from memvet.cli.results import show_changes, show_findings, show_outcome, show_receipt, show_records
from memvet.recall.describe import count

__all__ = ["count", "show_changes", "show_findings", "show_outcome", "show_receipt", "show_records"]
