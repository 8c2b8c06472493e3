"""What a visitor has typed or chosen on the game review and win model pages."""

from dataclasses import dataclass


@dataclass
class ReviewChoices:
    pass
