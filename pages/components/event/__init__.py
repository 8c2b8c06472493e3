"""The visitor's event: their state, the address, following and the loader."""
