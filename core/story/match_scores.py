"""A team match's score, in words and as data."""

from ..tournament import Game, Tournament, teams
from ..words import counted, points


def is_scored(match: Game) -> bool:
    """Whether it has game points to show. A result that was only supposed or tapped in has none."""
    if match.pending:
        return match.has_board_results or any(match.unlisted_points or ())
    if any(board.pending for board in match.boards):
        return False
    return bool(match.boards) or match.unlisted_points is not None


def is_partly_scored(match: Game) -> bool:
    """Whether any of a match's game points are known, as it can have a result without them."""
    return match.has_board_results or match.unlisted_points is not None


def score(tournament: Tournament, match: Game, team: int) -> str:
    """`2½–1½` in game points, from this team's side. Empty where there are none to show."""
    return _in_figures(tournament, match, team) if is_scored(match) else ""


def known_score(tournament: Tournament, match: Game, team: int) -> str:
    """The score as far as it is known, to be shown beside its `gap`. Empty if nothing is."""
    return _in_figures(tournament, match, team) if is_partly_scored(match) else ""


def _in_figures(tournament: Tournament, match: Game, team: int) -> str:
    sides = (team, match.opponent_of(team))
    return "–".join(points(teams.game_points_for(tournament, match, side)) for side in sides)


def gap(tournament: Tournament, match: Game) -> str:
    """What a finished match's score leaves out, if anything."""
    if match.pending:
        return ""
    has_open_boards = any(board.pending for board in match.boards)
    if has_open_boards or not is_partly_scored(match):
        return "The result is known, but not the full score."
    missing = teams.unknown_boards(tournament, match)
    if not missing:
        return ""
    told = f"{counted(missing, 'board')} {'is' if missing == 1 else 'are'} missing, probably forfeited."
    if len(teams.possible_results(tournament, match)) > 1:
        return f"{told} That could change the result."
    return f"{told} The result stands, but the game points could change."


def data(tournament: Tournament, match: Game) -> dict[str, object]:
    """What a match in progress adds to a game's JSON. Nothing, in an individual event."""
    if tournament.squads is None:
        return {}
    members = tournament.squads.members
    boards = [
        {
            "board": board.board or number,
            "white": members[board.white].name,
            "black": members[board.black].name,
            "result": board.result,
            "evaluation": board.evaluation if board.pending else None,
        }
        for number, board in enumerate(match.boards, 1)
    ]
    return {"game_points": list(teams.game_points(tournament, match)), "boards": boards}
