"""A team match's score, in words and as data."""

from ..tournament import Game, Tournament, teams
from ..words import points


def is_scored(match: Game) -> bool:
    """Whether it has game points to show. A result that was only supposed or tapped in has none."""
    if match.pending:
        return match.has_board_results or any(match.unlisted_points or ())
    if any(board.pending for board in match.boards):
        return False
    return bool(match.boards) or match.unlisted_points is not None


def score(tournament: Tournament, match: Game, team: int) -> str:
    """`2½–1½` in game points, from this team's side. Empty where there are none to show."""
    if not is_scored(match):
        return ""
    sides = (team, match.opponent_of(team))
    return "–".join(points(teams.game_points_for(tournament, match, side)) for side in sides)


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
