"""What is certain, whatever the games to come bring."""
