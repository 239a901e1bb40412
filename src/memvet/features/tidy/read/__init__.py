"""The index as entries, and the sources as statements."""
