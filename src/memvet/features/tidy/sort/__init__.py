"""What kind of thing an entry is, by its own words."""
