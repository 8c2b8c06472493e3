"""A team event's matches as HTML."""

from markupsafe import Markup

from core.story import match_scores
from core.tournament import Game, Tournament, teams

from . import cells, markup
from .cells import Cell, Links


def match_markup(
    tournament: Tournament, people: Tournament, match: Game, left: int | None = None, links: Links = None
) -> Markup:
    """The table of a match's boards. A team and its players keep to one side. `left` is the home team unless given."""
    left = match.white if left is None else left
    team_of = teams.squads_of(tournament).team_of
    rows = []
    for place, board in enumerate(match.boards, 1):
        own, other = sorted(board.pair, key=lambda member: team_of[member] != left)
        sides = [_member(people, board, member) for member in (own, other)]
        rows.append((board.board or place, sides[0], _result(board, own), sides[1]))
    names = (tournament.labels[left], tournament.labels[match.opponent_of(left)])
    score = match_scores.known_score(tournament, match, left) or _result(match, left)
    table = markup.table(
        f"Round {match.round}: {' – '.join(names)}", ("#", names[0], score, names[1]), rows, (1, 3), links=links
    )
    note = "The score so far." if match.pending and match.has_board_results else match_scores.gap(tournament, match)
    return markup.macro("teams.html", "match", table, note)


def _member(people: Tournament, board: Game, member: int) -> Cell:
    notes = [str(people.players[member].rating or "unrated")]
    if board.colours_known:
        notes.append("White" if member == board.white else "Black")
    return cells.opponent(people, member)._replace(note=" ".join(notes))


def _result(game: Game, first: int) -> str:
    if game.pending:
        return "live" if game.in_progress else "–"
    result = game.result if first == game.white else game.result.reversed
    return cells.result(result)


def scoreline(tournament: Tournament, match: Game) -> Markup:
    score = match_scores.known_score(tournament, match, match.white) or ("–" if match.pending else match.result)
    names = tournament.labels
    is_so_far = match.pending and match.has_board_results
    return markup.macro("teams.html", "scoreline", names[match.white], score, names[match.black], is_so_far)
