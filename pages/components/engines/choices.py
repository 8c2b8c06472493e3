"""What a visitor has typed or chosen on the engines page."""

from dataclasses import dataclass


@dataclass
class EngineChoices:
    pass
