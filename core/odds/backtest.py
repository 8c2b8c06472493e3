"""Replays finished events round by round, and scores what each model would have said."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from ..arrays import Floats
from ..resampling import resampled
from ..tournament import OVER_THE_BOARD, Tournament
from .forecast import default_runs, forecast
from .models.draw_odds import DrawOdds
from .models.fitted import Fitted
from .models.model import ExactModel, FittedModel, Model
from .settings import Settings

STORED = Path(__file__).with_name("track_record.json")
MODELS = ("fitted", "draw-odds", "equal")
_SUBJECTS = ("games", "winners")
_MOST_RUNS = 20_000  # A chance is then good to about a third of a percentage point.
_UNSEEN_WINS = 0.5  # Added to everyone's count, since a chance too small to sample is not zero.
_RESAMPLES = 2_000  # Leaves fifty beyond each end of an interval.
_INTERVAL = (2.5, 97.5)  # The percentiles that hold 95% between them.
_DECIMALS = 4  # Of a stored score.
# The lower edges of the calibration bins. They are narrow at first, because most chances of a title are small.
_BINS = np.array([0, 0.02, 0.06, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9])
_EVENTS_PER_BIN = 10  # A bin that fewer events reach is too noisy to show.
_NEARLY_NONE = 1e-9  # In place of a count of zero, for a resample that misses a bin.
_POWERS = np.linspace(0.5, 1.6, 111)  # From timid to bold, in hundredths.


class Forecasts(NamedTuple):
    """One model on one event. Both are (forecasts, outcomes); a shared first place is an outcome in parts."""

    said: Floats
    happened: Floats

    def log_loss(self, power: float = 1.0) -> float:
        """With a power over 1 the forecasts are made bolder first, and under 1 more timid."""
        said = softmax(power * np.log(self.said), axis=1)
        losses = -(self.happened * np.log(said)).sum(axis=1)
        return float(losses.mean())

    def brier(self) -> float:
        return float(np.square(self.said - self.happened).sum(axis=1).mean())


Replay = dict[tuple[str, str], Forecasts]  # By what was forecast (`games` or `winners`) and by model.


def replay(event: Tournament, fitted: Fitted) -> Replay:
    """`fitted` must not have seen the event. A tie that the file leaves unsettled counts as shared.

    The event is finished, so whatever its reader had to guess is taken as known.
    """
    event = event.without_guesses(*event.guesses)
    runs = min(_MOST_RUNS, default_runs(event))
    final = forecast(event, Settings(simulations=runs), fitted)
    if final.champion is None:
        event = replace(event, rules=replace(event.rules, playoff=()))
    title_shares = final.alive / final.alive.sum()
    versions: dict[str, tuple[Tournament, Model]] = {
        "fitted": (event, FittedModel(fitted)),
        "draw-odds": (event, ExactModel(DrawOdds())),
        "equal": (_with_equal_ratings(event), FittedModel(_without_form(fitted))),
    }
    found = {}
    for name, (version, model) in versions.items():
        found["games", name] = _game_forecasts(version, model)
        found["winners", name] = _winner_forecasts(version, model, runs, title_shares)
    return found


def _with_equal_ratings(event: Tournament) -> Tournament:
    mean = round(np.mean([player.rating for player in event.players if player.rating]))
    players = tuple(replace(player, rating=mean, rapid=None, blitz=None) for player in event.players)
    return replace(event, players=players)


def _without_form(fitted: Fitted) -> Fitted:
    no_spread = (0.0,) * len(fitted.classical.spread)
    return replace(fitted, classical=replace(fitted.classical, spread=no_spread))


def _before_each_round(event: Tournament) -> dict[int, Tournament]:
    """For each round that was played, the event as it stood when that round began."""
    return {round: event.after_round(round - 1) for round in range(1, event.last_round + 1)}


def _game_forecasts(event: Tournament, model: Model) -> Forecasts:
    chances = []
    outcomes = []
    for round, before in _before_each_round(event).items():
        games = [game for game in event.regular_games if game.round == round and game.result in OVER_THE_BOARD]
        chances.append(model.strengths(before).chances_of(games))
        outcomes += [OVER_THE_BOARD.index(game.result) for game in games]
    certainty_of = np.eye(len(OVER_THE_BOARD))
    return Forecasts(said=np.concatenate(chances), happened=certainty_of[outcomes])


def _winner_forecasts(event: Tournament, model: Model, runs: int, title_shares: Floats) -> Forecasts:
    chances = []
    for before in _before_each_round(event).values():
        wins = forecast(before, Settings(simulations=runs), model).win * runs
        chances.append((wins + _UNSEEN_WINS) / (runs + _UNSEEN_WINS * len(event.players)))
    return Forecasts(said=np.array(chances), happened=np.tile(title_shares, (len(chances), 1)))


def summarise(replays: Sequence[Replay]) -> dict[str, Any]:
    """Each score as a value and its 95% interval. Every event counts equally, and intervals resample events."""
    events = len(replays)
    # (samples, events): the real sample first, then its resamples.
    weights = np.vstack([np.ones(events), resampled(events, _RESAMPLES)]) / events

    def forecasts_of(subject: str, model: str) -> list[Forecasts]:
        return [replay[subject, model] for replay in replays]

    summary: dict[str, Any] = {"events": events, "forecasts": {}}
    for subject in _SUBJECTS:
        fitted = forecasts_of(subject, "fitted")
        summary["forecasts"][subject] = sum(len(forecasts.said) for forecasts in fitted)
        summary[subject] = {model: _scores(forecasts_of(subject, model), fitted, weights) for model in MODELS}
    return summary


def _scores(by_event: Sequence[Forecasts], fitted_by_event: Sequence[Forecasts], weights: Floats) -> dict[str, Any]:
    losses = np.array([forecasts.log_loss() for forecasts in by_event])
    fitted_losses = np.array([forecasts.log_loss() for forecasts in fitted_by_event])
    briers = np.array([forecasts.brier() for forecasts in by_event])
    losses_by_power = np.array([_loss_at_each_power(forecasts) for forecasts in by_event])  # (events, powers)
    best_powers = _POWERS[(weights @ losses_by_power).argmin(axis=1)]
    return {
        "log_loss": _with_interval(weights @ losses),
        "brier": _with_interval(weights @ briers),
        "behind_fitted": _with_interval(weights @ (losses - fitted_losses)),
        "best_power": _with_interval(best_powers),
        "calibration": _calibration(by_event, weights),
    }


def _loss_at_each_power(forecasts: Forecasts) -> list[float]:
    return [forecasts.log_loss(power) for power in _POWERS]


def _calibration(by_event: Sequence[Forecasts], weights: Floats) -> list[list[float]]:
    """A row for each bin: the average chance given, then how often it came true, with that share's interval."""
    binned = np.array([_binned(forecasts) for forecasts in by_event])  # (events, the three sums, bins)
    rows = []
    for counts, said, happened in binned.T:
        if np.count_nonzero(counts) < min(_EVENTS_PER_BIN, len(by_event)):
            continue
        average_said = float(said.sum() / counts.sum())
        came_true = weights @ happened / np.maximum(weights @ counts, _NEARLY_NONE)
        rows.append([round(average_said, _DECIMALS), *_with_interval(came_true)])
    return rows


def _binned(forecasts: Forecasts) -> list[Floats]:
    """For each bin: how many chances fall in it, their sum, and how many of them came true."""
    said = forecasts.said.ravel()
    bins = _BINS.searchsorted(said, "right") - 1
    terms = (np.ones(len(said)), said, forecasts.happened.ravel())
    return [np.asarray(np.bincount(bins, term, len(_BINS)), float) for term in terms]


def _with_interval(by_sample: Floats) -> list[float]:
    real = by_sample[0]
    low, high = np.nanpercentile(by_sample[1:], _INTERVAL)
    return [round(float(value), _DECIMALS) for value in (real, low, high)]


@cache
def stored() -> Mapping[str, Any]:
    """What `python -m scripts.backtest` regenerates."""
    return dict(json.loads(STORED.read_text(encoding="utf-8")))
