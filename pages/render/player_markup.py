"""A player's page as HTML: results, games to come, odds over time and finishing places."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from core.arrays import Floats
from core.odds import Odds
from core.story import match_scores
from core.story import player as story
from core.story.vocabulary import round_label
from core.tournament import Game, Kind, Tournament
from core.words import percent, points

from . import cells, markup
from .cells import Cell, Links

_MOST_LABELLED = 15  # As many numbers as fit across a phone.
_TALLEST_REM = 7
_VERDICTS = {1.0: "won", 0.5: "drew", 0.0: "lost"}
_SUPPOSED = {1.0: "a win", 0.5: "a draw", 0.0: "a loss"}


class _Column(NamedTuple):
    figure: str
    height: float  # In rem.
    round: str


def results_markup(
    tournament: Tournament, player: int, actual: Tournament | None = None, links: Links = None
) -> Markup:
    """The table of a player's results, with byes and deciders.

    It is empty before the first. A result that `actual` lacks is marked as a what-if.
    """
    rows: list[tuple[int, Cell, str | None, Cell]] = []
    for game, real in zip(tournament.games, (actual or tournament).games, strict=True):
        if player in game.pair and not game.pending:
            opponent = cells.opponent(tournament, game.opponent_of(player))
            result = _supposed(game, player) if real.pending else _result(tournament, game, player)
            rows.append((game.round, opponent, cells.colour(game, player), result))
    for bye in tournament.byes:
        if bye.player == player and bye.round <= tournament.last_round:
            scored = tournament.scoring_in(bye.round).for_a_bye(bye.share)
            rows.append((bye.round, Cell("No game"), None, Cell(points(scored))))
    rows.sort(key=lambda row: row[0])
    if not rows:
        return Markup()
    labelled = [(round_label(tournament, round), *rest) for round, *rest in rows]
    return markup.table(
        "Results", ("Round", "Opponent", _colour_heading(tournament), "Result"), labelled, names=(1,), links=links
    )


def to_come_markup(tournament: Tournament, player: int, chances: Mapping[int, Floats], links: Links = None) -> Markup:
    """The table of those of a player's games to come that have `chances`.

    These are White wins, draw and Black wins, by place in the tournament's games.
    """
    rows = []
    shown = [index for index in story.to_come(tournament, player) if index in chances]
    for index in shown:
        game = tournament.games[index]
        own_first = chances[index] if game.white == player else chances[index][::-1]
        when = Cell(
            round_label(tournament, game.round) if game.round_known else "–", "live" if game.in_progress else ""
        )
        opponent = cells.opponent(tournament, game.opponent_of(player))
        outcomes = [Cell(percent(chance), shade=chance) for chance in own_first.tolist()]
        rows.append((when, opponent, cells.colour(game, player), *outcomes))
    return markup.table(
        "Games to come",
        ("Round", "Opponent", _colour_heading(tournament), "Win", "Draw", "Loss"),
        rows,
        names=(1,),
        links=links,
    )


def _colour_heading(tournament: Tournament) -> str:
    return "Board\u00a01" if tournament.squads else "Colour"


def _supposed(game: Game, player: int) -> Cell:
    return Cell(_SUPPOSED[game.share_of(player)], "what if")


def _result(tournament: Tournament, game: Game, player: int) -> Cell:
    share = game.share_of(player)
    notes = []
    if tournament.squads and match_scores.is_partly_scored(game):
        notes.append(match_scores.known_score(tournament, game, player))
        if match_scores.gap(tournament, game):
            notes.append("incomplete")
    if game.kind is not Kind.REGULAR:
        notes.append(str(game.kind))
    if not game.played:
        notes.append("by forfeit")
    return Cell(_VERDICTS[share], ", ".join(notes), strong=share == 1)


def history_markup(rounds: Sequence[str], chances: Sequence[float], colour: str, description: str) -> Markup:
    """A chart with a column for each round, on a scale that ends at the best chance."""
    best = max(chances) or 1.0
    step = (len(rounds) - 1) // _MOST_LABELLED + 1
    columns = []
    for position, (round, chance) in enumerate(zip(rounds, chances, strict=True)):
        from_the_latest = len(rounds) - 1 - position
        is_labelled = from_the_latest % step == 0
        figure, label = (_figure(chance), round) if is_labelled else ("", "")
        columns.append(_Column(figure, _TALLEST_REM * chance / best, label))
    return markup.macro("player.html", "history", columns, colour, description)


def _figure(chance: float) -> str:
    """The chance in percent. All or nothing gets no figure, since it may be a proof or only a guess."""
    return percent(chance).removesuffix("%") if 0 < chance < 1 else ""


def places_markup(tournament: Tournament, odds: Odds, player: int) -> Markup:
    bands = story.place_bands(tournament, odds, player)
    rows = [
        (band.name, Cell("certain" if len(bands) == 1 else percent(band.chance), shade=band.chance)) for band in bands
    ]
    return markup.table("The chance of each finishing place", ("Place", "Chance"), rows)
