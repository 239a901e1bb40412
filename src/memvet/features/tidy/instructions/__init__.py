"""An instruction file needs no source. It is checked against its repository, and mended a line at a time."""
