from memvet.cli.terminal import fields, print_json, progress_bar, say, say_beside, table, warn

__all__ = ["fields", "print_json", "progress_bar", "say", "say_beside", "table", "warn"]
