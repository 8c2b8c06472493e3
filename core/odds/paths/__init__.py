"""The results that take each contender to what is at stake."""
