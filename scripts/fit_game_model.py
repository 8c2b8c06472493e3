"""Regenerates the `fitted` coefficients, and prints their cross-validated log loss beside `draw-odds`."""

import json
from dataclasses import asdict

import numpy as np
import pandas as pd

from core.odds.models.draw_odds import DrawOdds
from core.odds.models.fitted import COEFFICIENTS
from core.odds.models.fitting import FOLDS, columns, fit, fit_curves, log_loss, read_results

from .corpus import corpus_path


def cross_validated_loss(games: pd.DataFrame) -> float:
    white, black, outcomes = columns(games)
    chances = np.empty((len(games), 3))
    for fold in range(FOLDS):
        unseen = (games["fold"] == fold).to_numpy()
        chances[unseen] = fit_curves(games[~unseen]).chances(white[unseen], black[unseen])
    return log_loss(chances, outcomes)


def main() -> None:
    games = read_results(corpus_path("data/results.csv.gz"))
    model = fit(games)
    speeds = {
        speed: {name: np.round(value, 5).tolist() for name, value in curves.items()}
        for speed, curves in asdict(model).items()
    }
    lines = (f"{json.dumps(speed)}: {json.dumps(curves)}" for speed, curves in speeds.items())
    COEFFICIENTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    ratings = np.array([1500.0, 2300, 2750])
    points = np.sqrt(model.classical.form_variance(ratings)) / model.classical.levels_per_point(ratings)
    print("Spread of form in rating points:", {int(r): round(p) for r, p in zip(ratings, points, strict=True)})
    classical = games[games["speed"] == "classical"]
    white, black, outcomes = columns(classical)
    ours, theirs = cross_validated_loss(classical), log_loss(DrawOdds().chances(white, black), outcomes)
    print(f"Log loss on {len(classical):,} classical games: fitted {ours:.4f}, draw-odds {theirs:.4f}")
    print(f"Gain {theirs - ours:.4f} (target 0.018), in {FOLDS} folds by event")


if __name__ == "__main__":
    main()
