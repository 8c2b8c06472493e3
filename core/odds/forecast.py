"""Runs a format's simulator in batches, as many times as suits the event."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from .. import limits
from ..tournament import Format, Tournament
from . import dice
from .batch import Simulator
from .formats.knockout import Knockout
from .formats.match import match_odds
from .formats.round_robin import RoundRobin
from .formats.swiss import Swiss
from .models.strengths import Strengths, unrated_notices
from .outlook import Odds
from .settings import Model, Settings
from .tally import CHECKPOINTS, Tally

DEFAULT_RUNS = 1_000_000
_DEFAULT_WORK = limits.VISITOR_WORK // 6
_SIMULATORS: dict[Format, Callable[[Tournament, Strengths], Simulator]] = {
    Format.SWISS: Swiss,
    Format.KNOCKOUT: Knockout,
}


def forecast(tournament: Tournament, settings: Settings | None = None, model: Model | None = None) -> Odds:
    """Everyone's chances. The same tournament and settings always give the same numbers."""
    return deque(forecasts(tournament, settings or Settings(), model), maxlen=1)[0]


def forecasts(tournament: Tournament, settings: Settings, model: Model | None = None) -> Iterator[Odds]:
    """A step for each batch, with odds that are renewed as the runs double; last, the finished odds with proofs."""
    model = model or settings.game_model
    strengths, notices = Strengths(tournament, model), unrated_notices(tournament, model)
    if len(tournament.players) == 2:
        yield replace(match_odds(tournament, strengths), notices=tuple(notices))
        return
    simulator = _SIMULATORS.get(tournament.format, RoundRobin)(tournament, strengths)
    runs, rng = settings.simulations or default_runs(tournament), dice.generator(settings.seed)
    tally, odds = Tally(tournament, strengths), None
    while tally.runs < runs:
        tally.add(simulator.run(rng, min(simulator.batch_size, runs - tally.runs)))
        if odds is None or tally.runs >= min(2 * odds.runs, runs):
            odds = tally.odds()
        yield odds
    assert odds
    for shared in simulator.shared_places() if isinstance(simulator, Knockout) else ():
        odds.places[:, shared] = odds.places[:, shared].mean(axis=1, keepdims=True)
    yield replace(odds, alive=simulator.alive(odds.win > 0), notices=(*notices, *simulator.notices()))


def cost_of_run(tournament: Tournament) -> int:
    """About how long one run takes, in the unit of `limits.VISITOR_WORK`."""
    players = len(tournament.players)
    if tournament.format is Format.SWISS:
        return players * (12 * tournament.rounds + 25 * (tournament.rounds - tournament.last_round) + 20)
    return 15 * players if tournament.format is Format.KNOCKOUT else len(tournament.regular_games) + players**2 // 2


def default_runs(tournament: Tournament) -> int:
    """A million, or a round number that an event this size finishes in a few seconds."""
    affordable = _DEFAULT_WORK // cost_of_run(tournament)
    return max((runs for runs in CHECKPOINTS if runs <= min(affordable, DEFAULT_RUNS)), default=CHECKPOINTS[0])


def most_runs(tournament: Tournament) -> int:
    """As many as a visitor may ask for."""
    return max(
        default_runs(tournament), min(limits.VISITOR_SIMULATIONS, limits.VISITOR_WORK // cost_of_run(tournament))
    )
