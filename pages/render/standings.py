"""The standings, and the crosstable by round or as a grid. The app, the report and the listener's page share them."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from core.spreadsheets import Table
from core.story import match_scores, mini_matches, stage_tables
from core.tournament import Bye, Game, Kind, Tiebreak, Tournament, teams
from core.tournament.legs import first_rounds, table_legs
from core.tournament.rules import Scoring
from core.tournament.standings import Standing
from core.tournament.tiebreaks import NAMES
from core.words import points

from . import cells, markup
from .cells import Cell, Links

_BY_ROUND_KEY = "12w½ is a draw as White against number 12. A plus or a minus at the end is a forfeit."
_GRID_KEY = "Each row has that player's results against the numbered columns. A plus or a minus is a forfeit."
_ARMAGEDDON_KEY = "A1 is an armageddon won, and A0 one lost."
_MATCHES_GRID_KEY = "Each row has that player's points from the matches against the numbered columns."
_TEAM_MARKS = "A question mark shows that a board is missing. W, D or L is a result without a score."
_TEAMS_BY_ROUND_KEY = f"12w2½ is 2½ game points against number 12, with White on board 1. {_TEAM_MARKS}"
_TEAMS_GRID_KEY = f"Each row has that team's game points against the numbered columns. {_TEAM_MARKS}"
_LETTERS = {1.0: "W", 0.5: "D", 0.0: "L"}
_MOST_FIGURES_ON_A_PHONE = 2  # After the score. More would need sideways scrolling.
_OWN_SQUARE = "×"


def headings(tournament: Tournament, score: str) -> tuple[str, str]:
    """The headings of the columns of names and of points. `score` is the word for individuals."""
    if tournament.squads:
        return "Team", "Match points"
    return "Player", "Total" if len(table_legs(tournament)) > 1 else score


def shown_tiebreaks(tournament: Tournament, order: tuple[Tiebreak, ...]) -> tuple[Tiebreak, ...]:
    """The tie-breaks that get a column. A table of teams has their game points, even where those break no tie."""
    if tournament.squads and Tiebreak.GAME_POINTS not in order:
        return (*order, Tiebreak.GAME_POINTS)
    return order


def table_markup(
    tournament: Tournament, table: Sequence[Standing], order: tuple[Tiebreak, ...], links: Links = None
) -> Markup:
    """These lines of the standings, with a column for each tie-break."""
    columns = shown_tiebreaks(tournament, order)
    decimals = {tiebreak: _decimals(standing.tiebreaks[tiebreak] for standing in table) for tiebreak in columns}
    stages = stage_tables.columns(tournament)
    rows = []
    for standing in table:
        player = cells.player(tournament, standing.player)
        score = Cell(points(tournament.scores[standing.player]), strong=True)
        tiebreaks = [_figure(tiebreak, standing.tiebreaks[tiebreak], decimals[tiebreak]) for tiebreak in columns]
        by_stage = [_stage_cell(column[standing.player]) for column in stages.values()]
        rows.append((standing.rank, player, score, *by_stage, *tiebreaks))

    opening = ("#", *headings(tournament, "Score"))
    header = (*opening, *stages, *(NAMES[tiebreak] for tiebreak in columns))
    wide = range(len(opening) + max(_MOST_FIGURES_ON_A_PHONE, len(stages)), len(header))
    scrolls = len(stages) > _MOST_FIGURES_ON_A_PHONE
    return markup.table("Standings", header, rows, names=(1,), wide=wide, scrolls=scrolls, links=links)


def _stage_cell(value: float | str) -> str:
    return value if isinstance(value, str) else points(value)


def matches_markup(tournament: Tournament) -> Markup:
    """A closing knockout's matches, or nothing before the first is paired."""
    header, *rows = stage_tables.knockout_matches(tournament)
    return markup.table("The knockout's matches", list(map(str, header)), rows, names=(0, 1)) if rows else Markup()


def _decimals(values: Iterable[float | None]) -> int:
    """The number of decimals that a column needs for its figures to line up."""
    fractions = (format(value or 0, "g").partition(".")[2] for value in values)
    return max(map(len, fractions), default=0)


def _figure(tiebreak: Tiebreak, value: float | None, decimals: int) -> str:
    return points(value or 0) if tiebreak is Tiebreak.GAME_POINTS else cells.number(value, f".{decimals}f")


def by_round(tournament: Tournament, ranked: Sequence[int]) -> Table:
    """The crosstable with a column for each round, in which the players are numbered as ranked."""
    numbers = {player: number for number, player in enumerate(ranked, 1)}
    byes = {(bye.round, bye.player): _bye_mark(tournament, bye) for bye in tournament.byes if bye.share}
    rounds = sorted({game.round for game in tournament.games} | {round for round, _ in byes})

    def cell(player: int, round: int) -> str:
        games = [game for game in tournament.games_of(player) if game.round == round]
        if not games:
            return byes.get((round, player), "")
        marks = [_mark(tournament, game, player, numbers) for game in games]
        return " ".join(marks + _armageddon_marks(tournament, games, player))

    def row(player: int) -> list[object]:
        entrant = tournament.players[player]
        cells = [cell(player, round) for round in rounds]
        return [numbers[player], entrant.name, entrant.rating, *cells, tournament.scores[player]]

    header = ["No.", "Name", "Rating", *(f"R{round}" for round in rounds), "Points"]
    return [header, *map(row, ranked)]


def by_round_key(tournament: Tournament) -> str:
    if tournament.counts_matches:
        return " ".join([_BY_ROUND_KEY, _ARMAGEDDON_KEY, *mini_matches.how_scored(tournament)])
    return _TEAMS_BY_ROUND_KEY if tournament.squads else _BY_ROUND_KEY + _points_key(tournament)


def grid_markup(tournament: Tournament, ranked: Sequence[int], shown: Sequence[int]) -> Markup:
    """A round robin's usual table, with a column for each opponent. `shown` is the top of `ranked`."""
    rows = []
    for number, player in enumerate(shown, 1):
        results: dict[int, list[str]] = {opponent: [] for opponent in ranked}
        for game in sorted(tournament.by_matches.games_of(player), key=lambda game: game.round):
            if game.kind is Kind.REGULAR and not game.pending:
                results[game.opponent_of(player)].append(_grid_mark(tournament, game, player))
        marks = [_OWN_SQUARE if opponent == player else " ".join(results[opponent]) for opponent in ranked]
        score = Cell(points(tournament.scores[player]), strong=True)
        rows.append([number, cells.opponent(tournament, player), *marks, score])
    header = ["No.", "Name", *(str(number) for number, _ in enumerate(ranked, 1)), "Points"]
    return markup.box("all-play-all", markup.table("Crosstable", header, rows, names=(1,), scrolls=True))


def grid_key(tournament: Tournament) -> str:
    if tournament.counts_matches:
        return " ".join([_MATCHES_GRID_KEY, *mini_matches.how_scored(tournament)])
    return _TEAMS_GRID_KEY if tournament.squads else _GRID_KEY + _points_key(tournament)


def _points_key(tournament: Tournament) -> str:
    """A note on the points, with the round from which each other scoring counts."""
    if len({leg.scoring for leg in tournament.legs}) == 1:
        return _scoring_key(tournament.rules.scoring)
    starts = zip(first_rounds(tournament), tournament.legs, strict=True)
    return "".join(f" From round {start}, {_worth(leg.scoring)}" for start, leg in starts)


def _scoring_key(scoring: Scoring) -> str:
    """A note on the scoring, if it is unusual.

    The cells hold 1, ½ and 0, which under any other scoring do not add up to the points.
    """
    return "" if scoring.for_each_result() == Scoring() else f" In the points, {_worth(scoring)}"


def _worth(scoring: Scoring) -> str:
    bonus = scoring.armageddon_bonus
    for_armageddon = f" Winning the armageddon after a draw adds {points(bonus)}." if bonus else ""
    return (
        f"a win counts {points(scoring.win)}, a draw {points(scoring.draw)} "
        f"and a loss {points(scoring.loss)}.{for_armageddon}"
    )


def _mark(tournament: Tournament, game: Game, player: int, numbers: dict[int, int]) -> str:
    """One game in a crosstable by round, such as `12w½`."""
    opponent = numbers[game.opponent_of(player)]
    return f"{opponent}{_colour_mark(game, player)}{_result_mark(tournament, game, player)}"


def _bye_mark(tournament: Tournament, bye: Bye) -> str:
    return f"bye {points(bye.share * tournament.scoring_in(bye.round).results_a_round)}"


def _armageddon_marks(tournament: Tournament, games: Sequence[Game], player: int) -> list[str]:
    """`A1` or `A0`, if these games are a level mini-match that has had its armageddon."""
    winners = (tournament.armageddon_winner(game) for game in games if tournament.scored_match(game))
    return [f"A{int(winner == player)}" for winner in winners if winner is not None]


def _grid_mark(tournament: Tournament, game: Game, player: int) -> str:
    """A game's result, or the points of a whole mini-match."""
    if not tournament.scored_match(game):
        return _result_mark(tournament, game, player)
    table = tournament.by_matches
    return "" if table.awaits_armageddon(game) else points(table.points_for(game, player))


def _colour_mark(game: Game, player: int) -> str:
    if not game.colours_known:
        return "-"
    return "w" if game.white == player else "b"


def _result_mark(tournament: Tournament, game: Game, player: int) -> str:
    if game.pending:
        return ""
    if tournament.squads and match_scores.is_partly_scored(game):
        scored = points(teams.game_points_for(tournament, game, player))
        return f"{scored}?" if match_scores.gap(tournament, game) else scored
    if tournament.squads and game.played:
        return _LETTERS[game.share_of(player)]
    if game.played:
        return points(game.share_of(player))
    won_by_forfeit = game.share_of(player) > 0
    return "+" if won_by_forfeit else "-"
