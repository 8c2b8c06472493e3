"""A round robin's crosstable, with a column for each opponent.

Nobody plays themselves, so the *diagonal* is the same throughout, and each cell *mirrors* the opponent's.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import permutations, product

from ... import limits
from ...errors import InputError
from ...tournament import Result
from ...words import quoted
from .. import cards, values
from ..cards import Cell
from ..draft import Draft
from . import marks
from .lines import Card, CardsReading, LineEntry, PlayerLine, Span, all_texts, key, numberings
from .questions import MOST_UNKNOWN_WORDS, scoring_of_ones
from .sheets import Row

Texts = list[list[str]]  # By player and opponent, both in the order of the rows.

FEWEST_PLAYERS = 3  # The smallest round robin.

_MARKS = cards.MARKS | {"w": cards.WIN, "d": cards.DRAW, "l": cards.LOSS}
_ONLY_MARKS = re.compile(r"[10½x=+*wdl.\W]+")
_SHORT_RESULT = re.compile(r"[\d½.,]{1,4}(?:[-:][\d½.,]{1,4})?|\D{1,2}")
_FILLER = re.compile(r"[.*,/?…()]|(?<=[10½])[-:](?=[10½])")
_SPACED_MARKS = re.compile(r"[\d½+=-] [\d½+=-]")
_FORFEITED = re.compile(r"([10+-])(?:ff?|kl?|r)")
_SHARE_OF_MARKS = 0.8  # A grid with a few cells in other words is still one.
_DOUBLE_FORFEIT_DASHES = 2  # One in each player's row.
_FEWEST_ONES = 4  # Cells, so two games. One is as likely a slip.
_MOST_CYCLES = 2  # With a column for each.
_MIRRORING = 2 / 3  # Of the pairs of cells. Two different games agree by chance about a third of the time.
_TWO_GAMES = ("10", "11", "01", "1½")  # Two results run together, which only look like sums.
_REMEMBERED_TEXTS = 32_768  # The largest event has a cell for each opponent, colour and result.

_normal = lru_cache(maxsize=_REMEMBERED_TEXTS)(cards.normal)


def is_grid(lines: list[PlayerLine]) -> bool:
    """The cells hold results without opponents' numbers, and there is a column for each opponent."""
    if len(lines) <= 1:
        return False
    texts = all_texts(lines)
    mostly_marks = sum(bool(_ONLY_MARKS.fullmatch(text)) for text in texts) >= _SHARE_OF_MARKS * len(texts)
    first_card = lines[0].texts
    names_opponents = any(re.search(r"[2-9]", text) for text in first_card)
    if mostly_marks and len(first_card) >= len(lines) - 1 and not names_opponents:
        return True
    return len(first_card) == len(lines) >= FEWEST_PLAYERS and _fit(_in_row_order(lines, [])) > 0


def find_grid(rows: list[Row]) -> list[Span]:
    """The columns for the opponents, wherever they stand; nothing if the rows hold no grid."""
    size = len(rows)
    best: list[Span] = []
    best_fit = 0.0
    if not FEWEST_PLAYERS <= size <= min(limits.ROUNDS + 1, len(rows[0])):
        return best
    orders = _orders(rows, [])
    every = tuple(range(len(rows[0])))
    not_empty = tuple(column for column in every if any(row[column] for row in rows))
    for columns, cycles in product(dict.fromkeys((every, not_empty)), range(1, _MOST_CYCLES + 1)):
        for start in range(len(columns) - cycles * size + 1):
            spans = [columns[first : first + cycles] for first in range(start, start + cycles * size, cycles)]
            for order in orders:
                if len({tuple(row[c] for c in spans[own]) for row, own in zip(rows, order, strict=True)}) > 1:
                    continue
                fit = _fit([[text_in(row, spans[column]) for column in order] for row in rows])
                if fit * cycles > best_fit:
                    best, best_fit = spans, fit * cycles
    return best


def text_in(row: Row, span: Span) -> str:
    return _normal(" ".join(map(row.__getitem__, span)))


def _orders(rows: list[Row], headings: list[str]) -> list[list[int]]:
    """The ways in which each row may have its column: by position, by a number of its own, or by its heading."""
    orders = []
    for numbering in numberings(rows):
        for keys in ([key(heading) for heading in headings], [str(column + 1) for column in range(len(rows))]):
            if len(keys) == len(rows) and set(keys) == numbering.keys():
                orders.append(sorted(range(len(rows)), key=lambda column: numbering[keys[column]]))
    return orders


def _in_row_order(lines: list[PlayerLine], headings: list[str]) -> Texts:
    """The cells under the order of the columns that leaves nobody a score against themselves, and mirrors best."""
    orders = _orders([line.row for line in lines], headings)
    tables = [[[line.texts[column] for column in order] for line in lines] for order in orders]
    return max(tables, key=lambda texts: (not any(map(_has_score, _diagonal(texts))), _is_marked(texts), _fit(texts)))


def _diagonal(texts: Texts) -> list[str]:
    return [row[own] for own, row in enumerate(texts)]


def mirrored(texts: Texts) -> Counter[tuple[str, str]]:
    """Each written cell with the opponent's."""
    pairs = ((texts[row][column], texts[column][row]) for row, column in permutations(range(len(texts)), 2))
    return Counter(pair for pair in pairs if _FILLER.sub("", pair[0]))


def _fit(texts: Texts) -> float:
    """How many cells speak for a grid, or 0 if it is none."""
    diagonal = set(_diagonal(texts))
    pairs = mirrored(texts)
    cells = Counter[str]()
    partners: dict[str, int] = {}
    for (own, other), count in pairs.items():
        cells[own] += count
        partners[own] = max(partners.get(own, 0), count if other else 0)
    results = sum(count for text, count in cells.items() if _SHORT_RESULT.fullmatch(text) or _is_known(text))
    if len(diagonal) > 1 or not cells or results < _SHARE_OF_MARKS * cells.total():
        return 0
    (own_cell,) = diagonal
    mirroring = sum(partners.values())
    is_full = not own_cell and 2 * cells.total() >= len(texts) * (len(texts) - 1) and all(map(_is_known, cells))
    return results + mirroring if _is_marked(texts) or is_full or mirroring >= marks.AGREEING * cells.total() else 0


def _is_marked(texts: Texts) -> bool:
    """Whether the diagonal has a sign of its own."""
    sign = texts[0][0]
    is_only_there = set(_diagonal(texts)) == {sign} and sum(row.count(sign) for row in texts) == len(texts)
    return bool(sign) and is_only_there and not _has_score(sign)


def _is_known(text: str) -> bool:
    return _ONLY_MARKS.fullmatch(_FORFEITED.sub("+", text)) is not None


def _has_score(text: str) -> bool:
    return re.search(r"[\d½]", text) is not None


def grid_texts(lines: list[PlayerLine], headings: list[str], source: str) -> Texts:
    if len(lines) != len(headings):
        raise InputError(
            f"{source} is a grid with {len(lines)} rows but {len(headings)} columns. It may be cut off: "
            "copy the whole table."
        )
    texts = _in_row_order(lines, headings)
    diagonal = _diagonal(texts)
    for own, (line, text) in enumerate(zip(lines, diagonal, strict=True)):
        if _has_score(text) and len(set(diagonal)) > 1:
            raise _no_result(line, text, line)
        texts[own][own] = ""
    return texts


def _no_result(line: PlayerLine, text: str, opponent: PlayerLine) -> InputError:
    name = opponent.entrant.player.name
    return InputError(f"{line.place}: {quoted(text)} is not a result against {name}. Write 1, ½, 0, + or -.")


def read_grid(lines: list[PlayerLine], texts: Texts, spans: list[Span], draft: Draft) -> list[CardsReading]:
    """The possible readings."""
    as_written = {" ".join(line.row[column] for column in span).strip() for line in lines for span in spans}
    if "0,5" in as_written:  # Then `1,0` is one win, and otherwise two games.
        texts = [[text.removesuffix(",0") for text in row] for row in texts]
    if all(sum(score) == 1 for pair in mirrored(texts) if (score := marks.score(pair[0]))):
        texts = [[re.split("[-:]", text)[0] if marks.score(text) else text for text in row] for row in texts]
    pairs = mirrored(texts)
    readings = marks.readings(pairs)
    if _has_only_ones(pairs) and (scoring := scoring_of_ones(draft.notices)):
        readings = [marks.Marks(marks.by_points(["1"], scoring), scoring)]
    if len(readings) > 1 or (readings and readings[0].scoring != marks.SCORINGS[0]):
        return [CardsReading(_cards(lines, texts, each.results), each) for each in readings]
    sums = [text for text in as_written if text not in _TWO_GAMES and (values.points(text) or 0) > 1]
    if sums and not any(_SPACED_MARKS.search(text) for text in as_written):
        raise InputError(
            f"{draft.source} gives sums such as {quoted(min(sums))}, not the results of single games. "
            "Write each game, as in “1 ½”."
        )
    written = "".join(text for text, _ in pairs.elements())
    if written.count("-") > _DOUBLE_FORFEIT_DASHES and "+" not in written:  # A forfeit has a winner, or is rare.
        texts = [[text if text.strip("-") else "" for text in row] for row in texts]
    return [CardsReading(_cards(lines, texts, {}))]


def _has_only_ones(pairs: Counter[tuple[str, str]]) -> bool:
    """Whether several games give both players 1, and none has other points to show the scoring."""
    return pairs["1", "1"] >= _FEWEST_ONES and all(pair == ("1", "1") for pair in pairs if _has_score(pair[0]))


def _cards(lines: list[PlayerLine], texts: Texts, own_marks: dict[str, Result]) -> list[Card]:
    table = [[entry for column, text in enumerate(row) for entry in _entries(text, column, own_marks)] for row in texts]
    words = [(row, entry) for row, card in enumerate(table) for entry in card if entry.word]
    if len({entry.word for _, entry in words}) > MOST_UNKNOWN_WORDS:
        row, entry = words[0]
        raise _no_result(lines[row], entry.word or "", lines[entry.cell.opponent - 1])
    return _with_both_sides(table)


def _entries(text: str, column: int, own_marks: dict[str, Result]) -> Card:
    """Read a cell, which has one mark for each game between the two."""
    signs = _FILLER.sub("", _FORFEITED.sub(lambda mark: "+" if mark[1] in "1+" else "-", text))
    if result := own_marks.get(text):
        return [LineEntry(Cell(result, column + 1))]
    if all(mark in own_marks or mark in _MARKS for mark in signs):
        return [LineEntry(Cell(own_marks.get(mark) or _MARKS[mark], column + 1)) for mark in signs]
    result = marks.own(text)
    return [LineEntry(Cell(result or Result.PENDING, column + 1), word=None if result else text)]


def _with_both_sides(table: list[Card]) -> list[Card]:
    """The cards with each game on both of its players'.

    Where the cells do not mirror each other, each is a game of its own, in which its row's player had White.
    """
    results: dict[tuple[int, int], list[Result]] = {}
    for row, card in enumerate(table, 1):
        for entry in card:
            if entry.word is None:
                results.setdefault((row, entry.cell.opponent), []).append(entry.cell.result)
    shares = {pair: sum(result.shares[0] for result in own) for pair, own in results.items()}
    both = [pair for pair in results if pair[::-1] in results and len(results[pair]) == 1]
    mirroring = sum(shares[pair] + shares[pair[::-1]] == len(results[pair[::-1]]) for pair in both)
    is_triangle = not any(pair[::-1] in results for pair in results)
    are_separate = len(both) > 2 * FEWEST_PLAYERS and mirroring < _MIRRORING * len(both)
    if not are_separate and not is_triangle:
        return table
    cards: list[Card] = [[] for _ in table]
    for row, column in sorted(results):
        for result in results[row, column]:
            cards[row - 1].append(LineEntry(Cell(result, column, "w" if are_separate else "")))
            cards[column - 1].append(LineEntry(Cell(result.reversed, row, "b" if are_separate else "")))
    return [own + [entry for entry in card if entry.word] for own, card in zip(cards, table, strict=True)]
