"""One script for each page. What they share is in `components`."""
