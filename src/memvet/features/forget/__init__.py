"""Erasing a record or a person from everywhere that memvet wrote."""
