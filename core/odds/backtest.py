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
from .models.strengths import Strengths
from .settings import Model, Settings

STORED = Path(__file__).with_name("track_record.json")
MODELS = ("fitted", "draw-odds", "equal")
_RUNS, _RESAMPLES = 20_000, 2_000
_BINS = np.array([0, 0.02, 0.06, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9])
_POWERS = np.linspace(0.5, 1.6, 111)


class Forecasts(NamedTuple):
    """One model on one event. Both are (forecasts, outcomes); a shared first place is an outcome in parts."""

    said: Floats
    happened: Floats

    def log_loss(self, power: float = 1.0) -> float:
        """With a power over 1 the forecasts are made bolder first, and under 1 more timid."""
        return float(-(self.happened * np.log(softmax(power * np.log(self.said), axis=1))).sum(axis=1).mean())

    def brier(self) -> float:
        return float(np.square(self.said - self.happened).sum(axis=1).mean())


Replay = dict[tuple[str, str], Forecasts]  # By what was forecast (`games` or `winners`) and by model.


def replay(event: Tournament, fitted: Fitted) -> Replay:
    """`fitted` must not have seen the event. A tie that the file leaves unsettled counts as shared."""
    runs = min(_RUNS, default_runs(event))
    final = forecast(event, Settings(simulations=runs), fitted)
    if final.champion is None:
        event = replace(event, rules=replace(event.rules, playoff=()))
    mean = round(np.mean([player.rating for player in event.players if player.rating]))
    alike = event.with_players(
        {p: replace(player, rating=mean, rapid=None, blitz=None) for p, player in enumerate(event.players)}
    )
    formless = replace(fitted, classical=replace(fitted.classical, spread=(0.0,) * len(fitted.classical.spread)))
    versions: list[tuple[Tournament, Model]] = [(event, fitted), (event, DrawOdds()), (alike, formless)]
    found = {}
    for name, (own, model) in zip(MODELS, versions, strict=True):
        chances, results, wins = [], [], []
        for round_ in range(own.last_round):
            then, games = own.after_round(round_), [g for g in own.regular_games if g.round == round_ + 1 and g.played]
            chances.append(Strengths(then, model).chances_of(games))
            results += [OVER_THE_BOARD.index(game.result) for game in games]
            # Half a run for everyone, since a chance too small to sample is not zero.
            wins.append(
                (forecast(then, Settings(simulations=runs), model).win * runs + 0.5) / (runs + len(own.players) / 2)
            )
        found["games", name] = Forecasts(np.concatenate(chances), np.eye(3)[results])
        found["winners", name] = Forecasts(np.array(wins), np.tile(final.alive / final.alive.sum(), (len(wins), 1)))
    return found


def summarise(replays: Sequence[Replay]) -> dict[str, Any]:
    """Each score as a value and its 95% interval. Every event counts equally, and intervals resample events."""
    resamples = resampled(len(replays), _RESAMPLES)
    weights = np.vstack([np.ones(len(replays)), resamples]) / len(replays)

    def with_interval(values: Floats) -> list[float]:
        return [round(float(value), 4) for value in (values[0], *np.nanpercentile(values[1:], [2.5, 97.5]))]

    def scores(what: str, model: str) -> dict[str, Any]:
        own, ours = ([each[what, name] for each in replays] for name in (model, MODELS[0]))
        losses = np.array([forecasts.log_loss() for forecasts in own])
        tempered = weights @ np.array([[forecasts.log_loss(power) for power in _POWERS] for forecasts in own])
        counts, said, happened = np.stack([_binned(forecasts) for forecasts in own], axis=1)
        return {
            "log_loss": with_interval(weights @ losses),
            "brier": with_interval(weights @ np.array([forecasts.brier() for forecasts in own])),
            "behind_fitted": with_interval(weights @ (losses - [forecasts.log_loss() for forecasts in ours])),
            "best_power": with_interval(_POWERS[tempered.argmin(axis=1)]),
            "calibration": [
                [
                    round(float(said[:, b].sum() / total), 4),
                    *with_interval(weights @ happened[:, b] / np.maximum(weights @ counts[:, b], 1e-9)),
                ]
                for b, total in enumerate(counts.sum(axis=0))
                if np.count_nonzero(counts[:, b]) >= min(10, len(replays))
            ],
        }

    sizes = {what: sum(len(each[what, MODELS[0]].said) for each in replays) for what in ("games", "winners")}
    return {
        "events": len(replays),
        "forecasts": sizes,
        **{what: {model: scores(what, model) for model in MODELS} for what in sizes},
    }


def _binned(forecasts: Forecasts) -> Floats:
    said = forecasts.said.ravel()
    bins = _BINS.searchsorted(said, "right") - 1
    return np.array([np.bincount(bins, weights, len(_BINS)) for weights in (None, said, forecasts.happened.ravel())])


@cache
def stored() -> Mapping[str, Any]:
    """What `python -m scripts.backtest` regenerates."""
    return dict(json.loads(STORED.read_text(encoding="utf-8")))
