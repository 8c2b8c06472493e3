"""A crosstable with a column for each round, whose cells name the opponents by number."""

from typing import NamedTuple

from ...errors import InputError
from ...tournament import Result
from ...words import quoted
from .. import cards, values
from ..cards import Cell
from ..draft import Draft
from .columns import Columns
from .lines import Line, all_texts
from .player_rows import cell

_CHESS_RESULTS_PAGE = 150  # The rows that the site shows until it is asked for all.
_SHARE_AGREEING = 0.9  # A few cells may be mistyped, but under a wrong numbering hardly any agree.

Card = dict[int, Cell]  # By round, without the empty ones.
Numbering = dict[int, int]  # The index of the line that each opponent's number stands for.


class _Game(NamedTuple):
    owner: int  # The index of the line that lists it.
    round: int
    opponent: int  # As that line numbers them.


def read_rounds(lines: list[Line], draft: Draft, columns: Columns) -> None:
    cells = cards.read_cells(all_texts(lines))
    table = [_card(line, cells) for line in lines]
    numbering = _numbering(lines, table, columns, draft.source)
    for line, card in zip(lines, table, strict=True):
        for round, own in card.items():
            if not own.opponent and own.result is Result.PENDING:
                continue
            opponent = lines[numbering[own.opponent]].entrant if own.opponent else None
            draft.pairings.append(cards.pairing(own, line.entrant, opponent, round, f"{line.place}, round {round}"))
    if lines:
        draft.fewest_rounds = len(lines[0].texts)
        if draft.rounds:
            draft.rounds = max(draft.rounds, draft.fewest_rounds)
    cards.mend_grid(draft)


def _card(line: Line, cells: dict[str, Cell]) -> Card:
    card = {}
    for round, text in enumerate(line.texts, 1):
        if not text:
            continue
        own = cells.get(text)
        if own is None:
            raise InputError(
                f"{line.place}: round {round} reads {quoted(text)}. "
                "Write an opponent, a colour and a result, as in 12w1."
            )
        card[round] = own
    return card


def _numbering(lines: list[Line], table: list[Card], columns: Columns, source: str) -> Numbering:
    """Opponents go by start number in some tables and by row in others. Only under the right one do the cards agree."""
    games = []
    for owner, card in enumerate(table):
        games += [_Game(owner, round, own.opponent) for round, own in card.items() if own.opponent]

    def games_agreed(numbering: Numbering) -> int:
        return sum(1 for game in games if _opponent_agrees(game, table, numbering))

    by_start_number = _numbering_in(lines, columns, "number")
    by_row = {index + 1: index for index in range(len(lines))}
    by_rank = _numbering_in(lines, columns, "rank")
    numbering = max([by_start_number, by_row, by_rank], key=games_agreed)
    unlisted = [game.opponent for game in games if game.opponent not in numbering]
    if unlisted:
        raise _cut_off(source, len(lines), max(unlisted))
    columns_are_opponents = all(game.round == game.opponent for game in games)  # See `cards.mend_grid`.
    if games_agreed(numbering) < _SHARE_AGREEING * len(games) and not columns_are_opponents:
        raise InputError(
            f"In {source} the players' cards do not agree on who played whom. "
            "If the rows were sorted again, restore their order."
        )
    return numbering


def _numbering_in(lines: list[Line], columns: Columns, role: str) -> Numbering:
    numbering = {}
    for index, line in enumerate(lines):
        number = values.whole_number(cell(line.row, columns, role)) or 0
        numbering[number] = index
    return numbering


def _opponent_agrees(game: _Game, table: list[Card], numbering: Numbering) -> bool:
    if game.opponent not in numbering:
        return False
    opponents_card = table[numbering[game.opponent]]
    reply = opponents_card.get(game.round)
    return reply is not None and numbering.get(reply.opponent) == game.owner


def _cut_off(source: str, rows: int, highest_opponent: int) -> InputError:
    if rows == _CHESS_RESULTS_PAGE:
        cure = f"Chess-Results shows {rows} rows until you choose “Show complete list”: do that, and save it again."
    else:
        cure = "Save or copy the whole table."
    return InputError(
        f"{source} is cut off: it has {rows} rows, but its games name opponents up to number {highest_opponent}. {cure}"
    )
