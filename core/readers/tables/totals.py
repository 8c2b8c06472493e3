"""Finds a crosstable's totals by their adding up, and lets them settle what the cells leave open."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ...tournament import Result, Scoring
from .. import byes, cards, values
from ..cards import LOSS
from ..draft import Draft, Entrant, ExtraPoints
from . import marks, questions
from .columns import Columns
from .lines import Card, CardsReading, LineEntry, PlayerLine
from .ranking import score_in
from .sheets import Row

_MOST_COLUMNS = 16  # Of numbers beside the games. They are tried in pairs.
_FITTING = 0.6  # Of the lines. Some totals may be wrong, but no other column is near the scores so often.
_BLANK_BYE = " "  # In place of a word, for an empty cell that is taken for a bye.
_FEWEST_FITTING = 3  # Of the lines with points, where others do not fit.


class _Tally(NamedTuple):
    wins: int
    draws: int
    words: Counter[str]

    def points(self, scoring: Scoring) -> float:
        return self.wins * scoring.win + self.draws * scoring.draw


class _Totals(NamedTuple):
    fitting: int  # Lines.
    column: int
    scoring: Scoring
    spare: list[float | None]  # By how much each total is above the points of the line's known results.
    extra_column: int | None = None  # Points such as those for byes, which the totals include.


def add_games(
    draft: Draft,
    lines: list[PlayerLine],
    readings: list[CardsReading],
    headings: Row,
    columns: Columns,
    free: list[int],
) -> None:
    """Adds the games and byes of the reading that the totals bear out. `free` are the columns that may hold those."""
    readings = [each._replace(cards=_with_opponents_results(each.cards)) for each in readings]
    numbers = _number_columns(lines, columns, free)
    found = [_find_totals([_tally(card) for card in each.cards], numbers, columns) for each in readings]
    fits = [totals.fitting if totals else 0 for totals in found]
    best = fits.index(max(fits))
    if fits.count(max(fits)) > 1:
        rivals = [each.marks for each in readings[:2]]
        lead = _favourites_lead(lines, readings[0].cards)
        best = rivals.index(questions.chosen_marks(rivals, lead, draft.notices))
    reading, totals = readings[best], found[best]
    if reading.marks.scoring != Scoring():
        draft.scoring = reading.marks.scoring
    if totals:
        for line, total in zip(lines, numbers[totals.column], strict=True):
            line.entrant.total = total
    extra_column = totals.extra_column if totals else _column_of_byes(draft, headings, numbers)
    if extra_column is not None:
        given = zip(lines, numbers[extra_column], strict=True)
        draft.extra_points += [ExtraPoints(line.entrant, points) for line, points in given if points]
    table = _by_totals(reading.cards, totals) if totals else _with_lone_blanks_as_byes(reading.cards)
    _add_pairings(draft, lines, table)


def _favourites_lead(lines: list[PlayerLine], table: list[Card]) -> float:
    """The favourites' lead by rating, or else by row, since a table starts with its leaders or its top seeds."""
    ratings = [line.entrant.player.rating for line in lines]
    strengths = ratings if any(ratings) else range(len(lines), 0, -1)
    games = ((row, entry.cell) for row, card in enumerate(table) for entry in card if entry.cell.opponent > row)
    return questions.favourites_lead((strengths[row], strengths[cell.opponent - 1], cell.result) for row, cell in games)


def _tally(card: Card) -> _Tally:
    shares = Counter(entry.cell.result.shares[0] for entry in card if entry.word is None)
    return _Tally(shares[1], shares[0.5], Counter(entry.word for entry in card if entry.word is not None))


def _number_columns(lines: list[PlayerLine], columns: Columns, free: list[int]) -> dict[int, list[float | None]]:
    headed = [columns[role] for role in ("points", "tiebreak", "result") if role in columns]
    numbers: dict[int, list[float | None]] = {}
    for column in dict.fromkeys(headed + free):
        texts = [line.row[column] for line in lines]
        points = [score_in(text.strip("()")) for text in texts]
        unread = sum(each is None and text not in values.BLANKS for each, text in zip(points, texts, strict=True))
        if len(numbers) < _MOST_COLUMNS and any(points) and (column in headed or unread <= len(lines) // 10):
            numbers[column] = points
    return numbers


def _find_totals(tallies: list[_Tally], numbers: dict[int, list[float | None]], columns: Columns) -> _Totals | None:
    """The column that adds up best. One that is headed as the points is kept, unless another is right throughout."""
    candidates = [_fit(tallies, numbers, column, scoring) for column in numbers for scoring in marks.SCORINGS]
    if not candidates:
        return None
    best = max(candidates, key=lambda totals: (totals.fitting, (totals.spare.count(0))))
    headed = [totals for totals in candidates if totals.column == columns.get("points")]
    own = max(headed, key=lambda totals: totals.fitting, default=None)
    is_exact = best.fitting == len(tallies) and not _counts_wins(tallies, numbers[best.column])
    if is_exact and (own is None or own is best or 2 * own.fitting < len(tallies)):
        return best
    if own and own.fitting == len(tallies):
        return own
    for column in [own.column] if own else numbers:
        for extra in numbers.keys() - {column}:
            for scoring in marks.SCORINGS:
                with_extra = _fit(tallies, numbers, column, scoring, extra)
                if with_extra.fitting == len(tallies) and with_extra.spare.count(0) >= _FEWEST_FITTING:
                    return with_extra
    if own:
        return own
    scoring_lines = sum(
        spare == 0 and bool(total) for spare, total in zip(best.spare, numbers[best.column], strict=True)
    )
    is_near = best.fitting >= _FITTING * len(tallies) and scoring_lines >= _FEWEST_FITTING
    return best if is_near and not _counts_wins(tallies, numbers[best.column]) else None


def _counts_wins(tallies: list[_Tally], column: list[float | None]) -> bool:
    """Whether a column may count only wins: whole numbers that leave out the draws are no totals."""
    rows = list(zip(tallies, column, strict=True))
    has_halves = any(points and points % 1 for points in column)
    return (
        not has_halves
        and any(tally.draws for tally in tallies)
        and all((points or 0) <= tally.wins + tally.words.total() for tally, points in rows)
    )


def _fit(
    tallies: list[_Tally],
    numbers: dict[int, list[float | None]],
    column: int,
    scoring: Scoring,
    extra: int | None = None,
) -> _Totals:
    extras = [0.0] * len(tallies) if extra is None else [points or 0 for points in numbers[extra]]
    spare = [
        None if total is None else total - tally.points(scoring) - more
        for tally, total, more in zip(tallies, numbers[column], extras, strict=True)
    ]
    fitting = sum(
        not tally.points(scoring) if points is None else 0 <= points <= tally.words.total() * scoring.win
        for tally, points in zip(tallies, spare, strict=True)
    )
    return _Totals(fitting, column, scoring, spare, extra)


def _column_of_byes(draft: Draft, headings: Row, numbers: dict[int, list[float | None]]) -> int | None:
    """The column of points for byes, if it counts. Without totals, only the user can say whether it counts."""
    for column in numbers:
        if byes.is_bye(headings[column]):
            name = questions.column_name(headings, column)
            assumption = f"We add the points in {name}."
            counts = questions.is_so("extra", name, f"Does {name} give points?", True, assumption, draft.notices)
            return column if counts else None
    return None


def _by_totals(table: list[Card], totals: _Totals) -> list[Card]:
    """The cards with each word's worth, where the totals show it: one for the whole table, or each line's own."""
    open_words = [_tally(card).words for card in table]
    spare = list(totals.spare)
    results = {totals.scoring.points(share): result for share, result in values.BY_SHARE.items()}
    worths: list[dict[str, Result]] = [{} for _ in table]
    usual = {entry.word: entry.cell.result for card in table for entry in card if entry.is_usual}
    for row, (words, points) in enumerate(zip(open_words, spare, strict=True)):
        if words.keys() <= usual.keys():
            shares = sum(totals.scoring.points(usual[word].shares[0]) * count for word, count in words.items())
            if points == shares:
                worths[row] = {word: usual[word] for word in words}
    for _ in range(questions.MOST_UNKNOWN_WORDS):
        shown = defaultdict(set)
        for words, points, known in zip(open_words, spare, worths, strict=True):
            left = [word for word in words if word not in known]
            if points is not None and left:
                points -= sum(totals.scoring.points(known[word].shares[0]) * words[word] for word in known)
                each = points / sum(words[word] for word in left)
                if each in results and (len(left) == 1 or each in (0, totals.scoring.win)):
                    known |= dict.fromkeys(left, results[each])
            for word, result in known.items():
                shown[word].add(result)
        settled = {word: found.pop() for word, found in shown.items() if len(found) == 1}
        learns = [(known, word) for words, known in zip(open_words, worths, strict=True) for word in words]
        learns = [(known, word) for known, word in learns if word in settled and word not in known]
        if not learns:
            break
        for known, word in learns:
            known[word] = settled[word]
    return [[_with_worth(entry, known) for entry in card] for card, known in zip(table, worths, strict=True)]


def _with_worth(entry: LineEntry, worths: dict[str, Result]) -> LineEntry:
    if entry.word is None or entry.word not in worths:
        return entry
    result = worths[entry.word]
    if result is LOSS and (entry.cell.opponent or not entry.word):
        result = Result.PENDING  # No points may as well be no result.
    return LineEntry(entry.cell._replace(result=result.by_forfeit if entry.cell.opponent else result), entry.round)


def _with_lone_blanks_as_byes(table: list[Card]) -> list[Card]:
    """The cards with lone blanks as byes.

    In an odd field, one blank in each round, and never the same player's, is the bye. Its worth is asked later.
    """
    blanks = [(row, entry.round) for row, card in enumerate(table) for entry in card if entry.word == ""]
    rounds = {entry.round for card in table for entry in card if entry.word is None}
    are_byes = len(dict(blanks)) == len(blanks) == len(rounds) == len({round for _, round in blanks}) < len(table)
    if not are_byes or len(table) % 2 == 0:
        return table
    return [[entry._replace(word=_BLANK_BYE) if entry.word == "" else entry for entry in card] for card in table]


def _add_pairings(draft: Draft, lines: list[PlayerLine], table: list[Card]) -> None:
    """A word that is still unknown is asked about once, unless the opponent's card gives the result."""
    users = defaultdict(list)
    for line, card in zip(lines, table, strict=True):
        for entry in card:
            if entry.word and not entry.is_usual:
                users[entry.word].append(line.entrant)
                users[entry.word] += [lines[entry.cell.opponent - 1].entrant] if entry.cell.opponent else []
    meanings: dict[str, Result] = {}
    decided: set[tuple[int, int, int | None]] = set()
    for row, (line, card) in enumerate(zip(lines, table, strict=True), 1):
        for cell, round, word, is_usual in card:
            if word and not is_usual and (cell.opponent, row, round) not in decided:
                if word not in meanings:
                    meanings[word] = _asked(word, draft, users[word], bool(cell.opponent))
                cell = cell._replace(result=meanings[word])
                if cell.result is not Result.PENDING:
                    decided.add((row, cell.opponent, round))
            if cell.opponent or cell.result is not Result.PENDING or word == _BLANK_BYE:
                opponent = lines[cell.opponent - 1].entrant if cell.opponent else None
                place = f"{line.place}, round {round}" if round else line.place
                draft.pairings.append(cards.pairing(cell, line.entrant, opponent, round, place))
    cards.play_signs(draft, (text for line in lines for text in line.texts))


def _asked(word: str, draft: Draft, players: list[Entrant], is_game: bool) -> Result:
    most = max(Counter(players).values())
    if is_game:
        return questions.meaning(word, draft.notices, players, most, on_cards=True)
    return questions.worth(word, draft.notices, players, most)


def _with_opponents_results(table: list[Card]) -> list[Card]:
    """The cards with the opponent's result wherever one has none that can be read."""
    if not any(entry.cell.result is Result.PENDING for card in table for entry in card):
        return table
    known = {
        (row, entry.cell.opponent, entry.round): entry.cell.result
        for row, card in enumerate(table, 1)
        for entry in card
        if entry.cell.opponent and entry.cell.result is not Result.PENDING
    }

    def completed(entry: LineEntry, row: int) -> LineEntry:
        result = known.get((entry.cell.opponent, row, entry.round))
        if result is None or entry.cell.result is not Result.PENDING or (entry.round is None and entry.word is None):
            return entry
        return LineEntry(entry.cell._replace(result=result.reversed), entry.round)

    return [[completed(entry, row) for entry in card] for row, card in enumerate(table, 1)]
