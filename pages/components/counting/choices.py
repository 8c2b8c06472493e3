"""What a visitor has typed or chosen on the counting page."""

from dataclasses import dataclass


@dataclass
class CountChoices:
    pass
