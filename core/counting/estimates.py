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
from .runs import LOG_ZERO, Question, Run, log_sum, pilot, run

METHODS = ("resampled", "knuth")
RUN_GAMES = 16_384  # The most in one run: enough to spread the cost of each NumPy call, in little memory.
_FEWEST_RUNS = 16  # The error is the scatter of the runs, which a handful would not show.
_COUNTING_STREAM = 1  # Part of a run's seed, which keeps its draws apart from the pilots'.

# An estimate that rests on a few runs or games has probably not yet met the larger ones that it lacks.
_TRUSTED_RUNS = 6
_TRUSTED_GAMES = 200
_TRUSTED_ERROR = 0.25  # Past this, two standard errors are over half of the estimate.
_LARGEST_EXPONENT = 50  # Far past `_TRUSTED_GAMES`, and short of overflow.
_UPPER_QUANTILE = 0.975  # Of a 95% interval.
_LN10 = math.log(10)

_SMALLEST_WHOLE_PERCENT = 0.01  # A smaller error needs decimals, or it could read as 0%.
_SMALLEST_SHOWN_ERROR = 0.0001  # A smaller one could read as 0.00%, and so as exact.
_LOG10_MILLION = 6  # Smaller numbers read well in full.
_ROUNDS_UP_TO_ONE = 0.995  # 9.95 × 10ⁿ would print as 10.0 × 10ⁿ, so it belongs to the next power.
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class CountEstimate(NamedTuple):
    log10: float | None  # None where no such game was found.
    error: float | None  # The standard error, as a share of the estimate.
    runs: int
    trusted: bool

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval, in log10. Taking the error as one of the log leans it upwards, as rare large runs do."""
        if self.log10 is None or self.error is None:
            return None
        students_t = float(stdtrit(self.runs - 1, _UPPER_QUANTILE))
        margin = students_t * self.error / _LN10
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
        ended = Sums(done.games, log_sum(done.ending), _log_sum_of_squares(done.ended_products))
        reaching = Sums(done.games, float(done.reaching[-1]), _log_sum_of_squares(done.reaching_products))
        whole_log10s = (done.ended_products / _LN10).astype(int)
        powers, games = np.unique(whole_log10s, return_counts=True)
        products = dict(zip(powers.tolist(), games.tolist(), strict=True))
        return cls(ended, reaching, products)


def _log_sum_of_squares(logs: Floats) -> float:
    return log_sum(2 * logs)


def question(fen: str = chess.STARTING_FEN, plies: int = 100) -> Question:
    """Check a position and a number of plies. Raises `InputError` unless there is something to count."""
    if not 1 <= plies <= limits.COUNTED_PLIES:
        raise InputError(f"{plies} plies cannot be counted. Give a number from 1 to {limits.COUNTED_PLIES}.")
    board = _legal_board(fen)
    outcome = board.outcome()
    if outcome is not None:
        cause = outcome.termination.name.lower().replace("_", " ")
        raise InputError(
            f"That game is already over ({cause}), so there is nothing to count. Give a position with moves left."
        )
    return Question(board.fen(), plies)


def _legal_board(fen: str) -> chess.Board:
    try:
        board = chess.Board(fen.strip())
    except ValueError as error:
        cause, _, _echoed_fen = str(error).partition(":")
        raise InputError(f"{quoted(fen)} is not a FEN ({cause}). Copy the whole of it again.") from error
    status = board.status()
    if status != chess.STATUS_VALID:
        causes = str(status.name).lower().replace("_", " ").replace("|", ", ")
        raise InputError(f"That FEN is not a legal position: {causes}. Correct it.")
    return board


def guide_for(question: Question, method: str, seed: int) -> Floats | None:
    """What steers the method's runs: nothing, for Knuth's."""
    if method not in METHODS:
        raise InputError(f"There is no method called {quoted(method)}. Choose {' or '.join(METHODS)}.")
    if seed < 0:
        raise InputError(f"The seed is {seed}. Give a whole number from 0 up.")
    return pilot(question, seed) if method == "resampled" else None


def run_sizes(games: int) -> Iterator[int]:
    """Split the games into equal runs, enough of them to give an error."""
    if games < 1:
        raise InputError(f"{games} games give no estimate. Ask for at least 1.")
    runs_wanted = max(_FEWEST_RUNS, math.ceil(games / RUN_GAMES))
    runs = min(games, runs_wanted)
    size, left_over = divmod(games, runs)
    return (size + 1 if number < left_over else size for number in range(runs))


def summarised_run(question: Question, guide: Floats | None, seed: int, job: tuple[int, int]) -> Summary:
    """Play one run, and summarise it. `job` is the run's number and its games."""
    number, games = job
    return Summary.of(run(question, games, (seed, _COUNTING_STREAM, number), guide))


def estimate(runs: Sequence[Sums]) -> CountEstimate:
    """The mean of the runs, with their scatter as its error."""
    games, log_counts, log_squares = np.array(runs, float).T
    log_largest = log_counts.max()
    if log_largest == LOG_ZERO:
        return CountEstimate(log10=None, error=None, runs=len(runs), trusted=False)

    counts = np.exp(log_counts - log_largest)  # As shares of the largest.
    mean = np.average(counts, weights=games)
    log10 = float((log_largest + math.log(mean)) / _LN10)
    error = None
    if len(runs) > 1:
        error = float(counts.std(ddof=1) / mean / math.sqrt(len(runs)))

    enough_runs = _effective_runs(counts) >= _TRUSTED_RUNS
    enough_games = _effective_games(games, log_counts, log_squares) >= _TRUSTED_GAMES
    precise = error is None or error <= _TRUSTED_ERROR
    return CountEstimate(log10, error, len(runs), trusted=enough_runs and enough_games and precise)


def _effective_runs(counts: Floats) -> float:
    """How many equal runs would say as much (Kish's effective sample size)."""
    return float(counts.sum() ** 2 / np.square(counts).sum())


def _effective_games(games: Floats, log_counts: Floats, log_squares: Floats) -> float:
    """The same for Knuth's games. Resampled runs keep no products, and always have enough."""
    log_sum_of_products = log_sum(log_counts + np.log(games))
    log_effective = 2 * log_sum_of_products - log_sum(log_squares)
    return math.exp(min(log_effective, _LARGEST_EXPONENT))


def in_words(found: CountEstimate) -> str:
    """`about 9.5 × 10¹⁵³, give or take 4%`"""
    if found.log10 is None:
        return "none found"
    words = f"about {scientific(found.log10)}"
    if found.error is not None:
        decimals = 0 if found.error >= _SMALLEST_WHOLE_PERCENT else 2
        is_tiny = found.error < _SMALLEST_SHOWN_ERROR
        margin = f"less than {_SMALLEST_SHOWN_ERROR:.2%}" if is_tiny else f"{found.error:.{decimals}%}"
        words += f", give or take {margin}"
    if not found.trusted:
        words += " (not to be trusted)"
    return words


def scientific(log10: float) -> str:
    """`2.5`, `8,902` or `9.5 × 10¹⁵³`"""
    if log10 < _LOG10_MILLION:
        over_ten = log10 > 1
        decimals = 0 if over_ten else 1
        return f"{10**log10:,.{decimals}f}".removesuffix(".0")
    power = math.floor(log10 - math.log10(_ROUNDS_UP_TO_ONE))
    mantissa = 10 ** (log10 - power)
    return f"{mantissa:.1f} × {power_of_ten(power)}"


def power_of_ten(power: int) -> str:
    return "10" + str(power).translate(_SUPERSCRIPTS)
