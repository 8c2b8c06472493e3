"""Who a player is, beyond the file."""
