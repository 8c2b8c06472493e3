"""What the readers of tables ask, where the table's own content cannot say."""

import math
from collections.abc import Iterable, Sequence

from ...tournament import Result, Scoring
from ...tournament.answers import NO, YES
from ...tournament.doubts import Answer, Doubt
from ...words import quoted
from ..asking import Notes, ask, keyed
from ..cards import DRAW, LOSS, WIN
from ..draft import Entrant
from .marks import Marks
from .sheets import Row

MOST_UNKNOWN_WORDS = 12  # With more, the cells are not results at all.

_MOST_BUTTONS = 4
_CLEAR_LEAD = 2  # In standard deviations. Chance alone gives it one time in forty.
_CERTAIN_LEAD = 3  # Even between equal players, one time in 700.
_FORFEIT = "forfeit"
_RESULTS = {"1-0": WIN, "draw": DRAW, "0-1": LOSS, "later": Result.PENDING}
_FORFEITS = {"1-0": WIN.by_forfeit, "0-1": LOSS.by_forfeit, "0-0": Result.BOTH_FORFEIT}
_LABELS = ("White won", "A draw", "Black won", "Not played yet")
_OWN_LABELS = ("A win", "A draw", "A loss", "Not played yet")
_FORFEIT_LABELS = ("White", "Black", "Neither")
_OWN_FORFEIT_LABELS = ("The player", "The opponent", "Neither")
_BYES = {"1": WIN, "0.5": DRAW, "0": LOSS}
_BYE_LABELS = ("A point", "Half a point", "Nothing")


def meaning(word: str, notes: Notes, about: Sequence[Entrant], games: int, on_cards: bool) -> Result:
    """The result that an unknown word stands for. Until the user says, its games are taken as not yet played."""
    labels = _OWN_LABELS if on_cards else _LABELS
    doubt = Doubt(
        keyed("result", word.lower()),
        f"What does the result {quoted(word)} mean?",
        (*map(Answer, _RESULTS, labels), Answer(_FORFEIT, "A forfeit")),
        "later",
        f"We assume that a game marked {quoted(word)} has not been played.",
        blocks_verdicts=True,
        points=games,
    )
    answer = ask(notes, doubt, about)
    if answer != _FORFEIT:
        return _RESULTS[answer]
    doubt = Doubt(
        keyed(_FORFEIT, word.lower()),
        f"Who gets the point in a game marked {quoted(word)}?",
        tuple(map(Answer, _FORFEITS, _OWN_FORFEIT_LABELS if on_cards else _FORFEIT_LABELS)),
        "0-0",
        f"We assume that a game marked {quoted(word)} gives no points.",
        blocks_verdicts=True,
        points=games,
    )
    return _FORFEITS[ask(notes, doubt, about)]


def despite_remark(result: Result, remark: str, notes: Notes, about: Sequence[Entrant]) -> Result:
    """The result of `1-0 lv`, whose remark may say that the game was not played."""
    doubt = Doubt(
        keyed("remark", remark),
        f"What does {quoted(remark)} mean after a result?",
        (Answer("played", "It was played"), Answer(_FORFEIT, "A forfeit"), Answer("later", "It does not count yet")),
        "played",
    )
    answer = ask(notes, doubt, about)
    return {"played": result, _FORFEIT: result.by_forfeit, "later": Result.PENDING}[answer]


def worth(word: str, notes: Notes, about: Sequence[Entrant], rounds: int) -> Result:
    """What a round without an opponent scores, where an unknown word stands in it."""
    doubt = Doubt(
        keyed("worth", word.lower()),
        f"What is a round marked {quoted(word)} worth?",
        tuple(map(Answer, _BYES, _BYE_LABELS)),
        "0",
        f"We assume that a round marked {quoted(word)} scores nothing.",
        blocks_verdicts=True,
        points=rounds,
    )
    return _BYES[ask(notes, doubt, about)]


def scoring_of_ones(notes: Notes) -> Scoring | None:
    """The scoring under which a 1 for both players is a draw, or None if the user says that each is a win."""
    answers = (Answer("2", "A draw, and a win is 2"), Answer("3", "A draw, and a win is 3"), Answer("1", "A win"))
    question = "Every game gives both players 1. What does 1 mean?"
    assumption = "We assume that a draw scores 1 and a win 2."
    win = int(ask(notes, Doubt("ones", question, answers, "2", assumption, blocks_verdicts=True)))
    return Scoring(win, 1) if win > 1 else None


def favourites_lead(games: Iterable[tuple[float | None, float | None, Result | None]]) -> float:
    """How far the stronger players' wins outnumber their losses, in standard deviations.

    Each game has the two players' strengths, and the first one's result.
    """
    won = [(own > other) == (result is WIN) for own, other, result in games if own and other and result in (WIN, LOSS)]
    return (2 * sum(won) - len(won)) / math.sqrt(len(won)) if won else 0


def chosen_marks(readings: Sequence[Marks], lead: float, notes: Notes) -> Marks:
    """The user's choice between two readings that differ in which word is the win.

    `lead` is the favourites' under the first. Unless it is clear, nothing is assumed and `AnswerNeeded` is raised.
    """
    one, other = readings
    word = next(text for text, result in one.results.items() if result is WIN and other.results.get(text) is not WIN)
    assumed = "win" if lead > 0 else "loss"
    if abs(lead) >= _CERTAIN_LEAD:
        notes.append(f"{quoted(word)} was read as a {assumed}, going by how the favourites did.")
        return one if lead > 0 else other
    doubt = Doubt(
        keyed("win", word.lower()),
        f"Does {quoted(word)} mean a win or a loss?",
        (Answer("win", "A win"), Answer("loss", "A loss")),
        assumed if abs(lead) >= _CLEAR_LEAD else None,
        f"We assume that {quoted(word)} means a {assumed}.",
        blocks_verdicts=True,
    )
    return one if ask(notes, doubt) == "win" else other


def column_name(headings: Row, column: int) -> str:
    return f"the column {quoted(headings[column])}" if headings[column] else f"column {column + 1}"


def chosen_column(kind: str, what: str, columns: list[int], headings: Row, example: Row, notes: Notes) -> int:
    """The user's choice among several columns that could hold `what`, or else the first."""
    if len(columns) == 1:
        return columns[0]
    doubt = Doubt(
        keyed(kind, (columns, headings)),
        f"Which column has {what}?",
        tuple(
            Answer(str(column + 1), headings[column] or f"Column {column + 1}: {example[column]}")
            for column in columns[:_MOST_BUTTONS]
        ),
        str(columns[0] + 1),
        f"We assume that {column_name(headings, columns[0])} has {what}.",
        blocks_verdicts=True,
    )
    return int(ask(notes, doubt)) - 1


def is_so(
    kind: str, subject: object, question: str, assumed: bool, assumption: str, notes: Notes, blocks: bool = True
) -> bool:
    """The answer to a question of yes or no."""
    answers = (Answer(YES, "Yes"), Answer(NO, "No"))
    doubt = Doubt(keyed(kind, subject), question, answers, YES if assumed else NO, assumption, blocks)
    return ask(notes, doubt) == YES
