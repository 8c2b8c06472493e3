"""Regenerates the record of players' draws, and every vintage of the `fitted` coefficients.

A *vintage* is fitted on the games before a date, so that no event is forecast by coefficients that have seen it.
"""

import datetime
import json
from dataclasses import asdict

import numpy as np
import pandas as pd

from core.odds.models.fitted import COEFFICIENTS, Fitted
from core.players import draws
from core.tournament import Speed

from .corpus import corpus_path
from .game_model.fitting import fit
from .game_model.past_games import draw_record, prepared, read_games, with_dips

VINTAGES = (
    2006,
    2008,
    2010,
    2014,
    2018,
    2022,
    2024,
    2026,
)  # Each is fitted on the years before. One more has every game.
_DECIMALS = 5


def armageddon_games() -> pd.DataFrame:
    """The corpus has none, so they come from the older table of results, which knows nothing of the players."""
    results = pd.read_csv(corpus_path("data/results.csv.gz"), dtype={"round": str})
    games = results[results["speed"] == Speed.ARMAGEDDON]
    unknown = dict.fromkeys(("white_id", "black_id", "white_born", "black_born"), np.nan)
    games = games.assign(event_id=games["event"], sample="player", date_guessed=0, elo_borrowed=0, **unknown)
    return prepared(games, round_robins=())


def as_json(model: Fitted) -> str:
    """A line for each speed."""
    speeds = json.loads(json.dumps(asdict(model)), parse_float=lambda text: round(float(text), _DECIMALS))
    return "{\n" + ",\n".join(f"{json.dumps(speed)}: {json.dumps(row)}" for speed, row in speeds.items()) + "\n}"


def main() -> None:
    games = pd.concat([read_games(corpus_path("data/corpus")), armageddon_games()], ignore_index=True)
    games = with_dips(games)
    record = draw_record(games)
    record.save(draws.STORED)
    dates = [datetime.date(year, 1, 1) for year in VINTAGES]
    dates.append(games["over"].max().date() + datetime.timedelta(days=1))
    models = {date: fit(games, record, date) for date in dates}
    vintages = (f'"{date}": {as_json(model)}' for date, model in models.items())
    COEFFICIENTS.write_text("{\n" + ",\n".join(vintages) + "\n}\n", encoding="utf-8")

    ratings = np.array([1500.0, 2300, 2750])
    for date, model in models.items():
        points = np.sqrt(model.classical.form_variance(ratings)) / model.classical.levels_per_point(ratings)
        print(date, "spread of form in points:", {int(r): round(p) for r, p in zip(ratings, points, strict=True)})


if __name__ == "__main__":
    main()
