"""The visitor's event: their state, the address, following, the host, the loader and the editors."""
