"""What a visitor has typed or chosen on the odds and head-to-head pages."""

from dataclasses import dataclass


@dataclass
class OddsChoices:
    pass
