import math
import random

import pytest

from core.errors import InputError
from core.review import win_model
from core.review.dumps import scan
from core.review.sampling import WIDE, Filters
from core.sources import Source
from tests.helpers import pgn_game


def generated(k, count, **tags):
    """Each game keeps one lead, so that its positions say no more than one of them would."""
    rng = random.Random(0)
    games = []
    for _ in range(count):
        lead = rng.randint(-600, 600)
        result = "1-0" if rng.random() < 1 / (1 + math.exp(-k * lead)) else "0-1"
        moves = f"Nf3 {{[%eval {lead / 100}]}} " * 12
        games.append(
            '[Event "E"]\n'
            + pgn_game("A", "B", result, moves, **{"WhiteElo": 2400, "BlackElo": 2400, "TimeControl": "600+0", **tags})
        )
    return "".join(games)


def fitted(sources, filters):
    *_, (sample,) = scan(sources, [filters], [])
    return win_model.fit(sample)


@pytest.mark.parametrize("k", [0.002, 0.006])
def test_a_known_k_is_recovered(k):
    fit = fitted([Source.from_text(generated(k, 4000))], Filters())
    # The Fisher information of 4,000 such games puts the standard error of k at up to 5%. This is three of them.
    assert fit.overall.k == pytest.approx(k, rel=0.15)
    low, high = fit.overall.interval
    assert low < k < high
    assert 1.1 < high / low < 1.35  # Resampling positions would give a third of that width.
    assert fit.error < fit.lichess_error


def test_each_filter_is_counted():
    removed = [
        {"WhiteElo": 2299},
        {"TimeControl": "300+3"},
        {"Termination": "Time forfeit"},
        {"Termination": "Abandoned"},
        {"Variant": "Horde"},
    ]
    text = (
        generated(0.004, 30)
        + "".join(generated(0.004, n, **tags) for n, tags in enumerate(removed, 1))
        + '[Event "E"]\n\n1. e4 1-0\n'
    )
    counts = fitted([Source.from_text(text)], Filters()).removed
    assert counts == {
        "rated too low": 1,
        "too fast": 2,
        "lost on time": 3,
        "unfinished or abandoned": 4,
        "other variants": 5,
        "no evaluations": 1,
    }
    with pytest.raises(InputError, match="30 too short"):
        fitted([Source.from_text(text)], Filters(min_plies=13))


def test_k_rises_with_rating_and_the_stored_fit_is_current(corpus):
    fit = fitted([Source.from_path(path) for path in (corpus / "data/lichess").glob("*.pgn")], WIDE)
    ks = [block.k for block in fit.blocks if block.speed == "all"]
    assert ks == sorted(ks)
    assert fit.overall.k == pytest.approx(win_model.stored().overall.k, rel=1e-4)  # The stored one is rounded.
    assert win_model.k_for_rating(1000) < win_model.k_for_rating(2000)
