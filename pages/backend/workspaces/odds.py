"""What a visitor has typed or chosen on the odds, head-to-head and track record pages."""

from dataclasses import dataclass, field

from core.odds import Settings
from core.tournament import Speed


@dataclass
class Playback:
    """Where the replay of a round stands."""

    step: int = 0
    is_paused: bool = False
    seeks_a_moment: bool = False  # The steps up to it may have yet to be worked out.


@dataclass
class Picks:
    """Rounds and players of one event, which mean nothing in the next. `None` leaves the choice to the page."""

    what_if_round: int | None = None
    convergence_player: int | None = None
    bracket_section: int | None = None
    supposed_player: str | None = None
    since_episode: int | None = None  # That change counts from, or 0 for the latest round.
    playback: Playback | None = None


@dataclass
class HeadToHead:
    white: int = 2795
    black: int = 2745
    model: str = Settings.model
    speed: Speed = Speed.CLASSICAL
    white_edge: float = Settings.white_edge
    curve: str = Settings.curve
    match_games: int = 14  # As in a title match.
    white_points: float = 0.0
    black_points: float = 0.0
    white_player: str | None = None  # Of the visitor's event. Their rating then stands in `white`.
    black_player: str | None = None

    def settings(self, model: str) -> Settings:
        return Settings(model, white_edge=self.white_edge, curve=self.curve)


@dataclass
class OddsChoices:
    picks: Picks = field(default_factory=Picks)
    head_to_head: HeadToHead = field(default_factory=HeadToHead)
    track_record_of: str = "winners"
