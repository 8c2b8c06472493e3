"""One simulator for each format."""
