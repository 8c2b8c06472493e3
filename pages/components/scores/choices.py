"""What a visitor has typed or chosen on the expected score and ratings pages."""

from dataclasses import dataclass


@dataclass
class ScoreChoices:
    pass
