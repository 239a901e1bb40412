"""The pages and their forms. Each module lists its own in `PAGES`."""
