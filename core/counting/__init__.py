"""How many chess games are there? Batched move generation, and the estimators built on it."""
