"""What one player keeps doing wrong, over many games."""
