"""From independent runs to an estimate with an honest error."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import chess
import numpy as np
from scipy.special import stdtrit

from .. import limits
from ..arrays import Floats
from ..errors import InputError
from ..words import quoted
from .runs import Question, Run, log_sum, pilot, run

METHODS = ("resampled", "knuth")
RUN_GAMES = 16_384
_FEWEST_RUNS = 16
_TRUSTED_RUNS, _TRUSTED_GAMES, _TRUSTED_ERROR = 6, 200, 0.25
_LN10 = math.log(10)


class Estimate(NamedTuple):
    log10: float | None  # None where no such game was found.
    error: float | None  # The standard error, as a share of the estimate.
    runs: int
    trusted: bool

    @property
    def interval(self) -> tuple[float, float] | None:
        """95%, in log10. Taking the error as one of the log leans it upwards, as rare large runs do."""
        if self.log10 is None or self.error is None:
            return None
        margin = float(stdtrit(self.runs - 1, 0.975)) * self.error / _LN10
        return self.log10 - margin, self.log10 + margin


class Sums(NamedTuple):
    """What one run found for one count, as natural logs."""

    games: int
    total: float
    squares: float  # The sum of Knuth's products squared; -inf for a resampled run.


@dataclass(frozen=True)
class Summary:
    """A run, small enough to keep many of."""

    ended: Sums
    reaching: Sums
    products: dict[int, int]  # For Knuth's games that ended in time: how many have each whole log10.

    @classmethod
    def of(cls, done: Run) -> "Summary":
        powers, games = np.unique((done.ended_products / _LN10).astype(int), return_counts=True)
        ended = Sums(done.games, log_sum(done.ending), log_sum(2 * done.ended_products))
        reaching = Sums(done.games, float(done.reaching[-1]), log_sum(2 * done.reaching_products))
        return cls(ended, reaching, dict(zip(powers.tolist(), games.tolist(), strict=True)))


def question(fen: str = chess.STARTING_FEN, plies: int = 100) -> Question:
    """Raises `InputError` unless there is something to count."""
    if not 1 <= plies <= limits.COUNTED_PLIES:
        raise InputError(f"{plies} plies cannot be counted. Give a number from 1 to {limits.COUNTED_PLIES}.")
    try:
        board = chess.Board(fen.strip())
    except ValueError as error:
        raise InputError(
            f"{quoted(fen)} is not a FEN ({str(error).partition(':')[0]}). Copy the whole of it again."
        ) from error
    if fault := board.status():
        causes = str(fault.name).lower().replace("_", " ").replace("|", ", ")
        raise InputError(f"That FEN is not a legal position: {causes}. Correct it.")
    if outcome := board.outcome():
        cause = outcome.termination.name.lower().replace("_", " ")
        raise InputError(
            f"That game is already over ({cause}), so there is nothing to count. Give a position with moves left."
        )
    return Question(board.fen(), plies)


def guide_for(question: Question, method: str, seed: int) -> Floats | None:
    if method not in METHODS:
        raise InputError(f"There is no method called {quoted(method)}. Choose {' or '.join(METHODS)}.")
    if seed < 0:
        raise InputError(f"The seed is {seed}. Give a whole number from 0 up.")
    return pilot(question, seed) if method == "resampled" else None


def run_sizes(games: int) -> Iterator[int]:
    """Equal runs, enough of them to give an error."""
    if games < 1:
        raise InputError(f"{games} games give no estimate. Ask for at least 1.")
    runs = min(games, max(_FEWEST_RUNS, -(-games // RUN_GAMES)))
    return (games // runs + (index < games % runs) for index in range(runs))


def summarised_run(question: Question, guide: Floats | None, seed: int, job: tuple[int, int]) -> Summary:
    """`job` is the run's number and its games."""
    return Summary.of(run(question, job[1], (seed, 1, job[0]), guide))


def estimate(runs: Sequence[Sums]) -> Estimate:
    games, counts, squares = np.array(runs, float).T
    if (top := counts.max()) == -np.inf:
        return Estimate(None, None, len(runs), False)
    values = np.exp(counts - top)
    mean = np.average(values, weights=games)
    error = float(values.std(ddof=1) / mean / math.sqrt(len(runs))) if len(runs) > 1 else None
    # An estimate that rests on a few runs or games has probably not yet met the larger ones that it lacks.
    effective_runs = values.sum() ** 2 / np.square(values).sum()
    effective_games = math.exp(min(2 * log_sum(counts + np.log(games)) - log_sum(squares), 50))
    trusted = effective_runs >= _TRUSTED_RUNS and effective_games >= _TRUSTED_GAMES and (error or 0) <= _TRUSTED_ERROR
    return Estimate(float((top + math.log(mean)) / _LN10), error, len(runs), bool(trusted))


def in_words(found: Estimate) -> str:
    """`about 9.5 × 10¹⁵³, give or take 4%`"""
    if found.log10 is None:
        return "none found"
    doubt = "" if found.error is None else f", give or take {found.error:.{0 if found.error >= 0.01 else 2}%}"
    return f"about {scientific(found.log10)}{doubt}{'' if found.trusted else ' (not to be trusted)'}"


def scientific(log10: float) -> str:
    if log10 < 6:
        return f"{10**log10:,.{0 if log10 > 1 else 1}f}"
    power = math.floor(log10 - math.log10(0.995))
    return f"{10 ** (log10 - power):.1f} × {power_of_ten(power)}"


def power_of_ten(power: int) -> str:
    return "10" + str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
