"""The odds in the words of a host."""
