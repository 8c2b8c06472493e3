from dataclasses import replace

import numpy as np
import pytest

from core import examples
from core.cli import needs as printed
from core.odds import Settings, forecast
from core.odds.paths.contenders import Fates
from core.story import needs, needs_chart
from core.story.conditions import verdict_lines
from core.tournament import OVER_THE_BOARD, Format, Guess, Player, Result, Tournament, preset
from core.tournament.model import Stake
from pages.render import sections
from tests.helpers import HOSTILE, NAMES, games, read, read_real
from tests.views import with_needs

QUICK = Settings(simulations=1000)
CANDIDATES = read(examples.path("candidates-2024").read_bytes()).tournament
LAST_ROUND = CANDIDATES.after_round(13)


def told(event):
    sentences = needs.sentences(event, forecast(event, QUICK))
    return {event.labels[player]: sentence for player, sentence in sentences.items()}


def small(text, size, rounds, format, rules, **fields):
    players = tuple(Player(name, 2700) for name in NAMES[:size])
    return Tournament("Test", players, games(text), rounds, format, preset(rules), **fields)


def test_the_candidates_of_2024_before_the_last_round():
    assert told(LAST_ROUND) == {
        "Gukesh": "With a win, Gukesh takes the title. A draw is enough if Caruana and Nepomniachtchi draw too. "
        "Otherwise it means a play-off.",
        "Nakamura": "With a win, Nakamura takes the title if Caruana and Nepomniachtchi draw. "
        "Otherwise it means a play-off.",
        "Caruana": "With a win, Caruana reaches a play-off if Gukesh does not win.",
        "Nepomniachtchi": "With a win, Nepomniachtchi reaches a play-off if Gukesh does not win.",
    }


def test_a_result_gives_a_verdict_only_where_that_is_proved():
    gukesh, nakamura = (LAST_ROUND.labels.index(name) for name in ("Gukesh", "Nakamura"))
    place = next(place for place, game in enumerate(LAST_ROUND.games) if game.pending and game.black == gukesh)
    verdicts = needs.verdicts_after(LAST_ROUND, [place])
    assert [verdicts.get((place, result, gukesh)) for result in OVER_THE_BOARD] == ["out", None, "clinched"]
    assert [verdicts.get((place, result, nakamura)) for result in OVER_THE_BOARD] == [None, "out", "out"]
    assert not needs.verdicts_after(replace(LAST_ROUND, guesses=frozenset({Guess.LENGTH})), [place])


def test_nothing_is_told_too_early_or_too_late():
    assert not told(CANDIDATES.after_round(12))
    assert not told(CANDIDATES)


def test_guesses_are_not_told_as_facts():
    sentence = told(LAST_ROUND.with_guesses(Guess.RULES, Guess.LENGTH))["Caruana"]
    assert sentence == "If round 14 is the last: with a win, Caruana ties for first place if Gukesh does not win."


def test_sentences_follow_the_stake_and_the_data_does_not():
    gukesh = LAST_ROUND.labels.index("Gukesh")
    event = LAST_ROUND.with_players({gukesh: replace(LAST_ROUND.players[gukesh], qualified=True)})
    event = replace(event, stake=Stake(2, qualifying=True))
    sentences = told(event)
    assert "Gukesh" not in sentences
    assert sentences["Caruana"].startswith("With a win, Caruana qualifies outright. A draw is enough if Gukesh wins.")
    assert printed.data(event) == printed.data(LAST_ROUND)


def test_a_tie_that_the_tiebreaks_decide():
    event = small("1:0-1=W 1:2-3=B 2:0-2=B 2:1-3=W 3:0-3=W 3:1-2=*", 4, 3, Format.ROUND_ROBIN, "candidates-2018")
    sentences = told(event)
    assert sentences["Birch"] == "Birch can still finish level on points, but would lose on tie-breaks."
    assert sentences["Cedar"] == "With a win, Cedar takes the title on tie-breaks."


@pytest.mark.parametrize(
    ("results", "leader", "chaser"),
    [
        ("WDD*", "needs a draw to take the match", "must win the last game to force a play-off"),
        ("WD**", "needs 1 point from the last 2 games to take the match, or half a point to force a play-off", None),
        ("WB**", "needs one draw from the last 2 games to take the match", "must win both remaining games to force"),
        ("DDD*", "needs a win to take the match, or a draw to force a play-off", None),
    ],
)
def test_a_match(results, leader, chaser):
    text = "1:0-1={} 2:1-0={} 3:0-1={} 4:1-0={}".format(*results)
    sentences = told(small(text, 2, 4, Format.MATCH, "title-match"))
    assert sentences["Ash"] == f"Ash {leader}."
    assert chaser is None or chaser in sentences["Birch"]


def test_a_knockouts_matches():
    text = "1:0-3=W 1:3-0=* 1:1-2=W 1:2-1=B"
    event = small(text, 4, 2, Format.KNOCKOUT, "world-cup", stake=Stake(2, qualifying=True))
    assert told(event) == {
        "Ash": "Ash needs a draw to reach the final and qualify.",
        "Dogwood": "Dogwood must win the last game to force a play-off.",
    }
    assert told(event.with_guesses(Guess.MATCH_LENGTH, Guess.RULES))["Dogwood"] == (
        "If these are matches of 2 games: Dogwood must win the last game to tie the match."
    )


@pytest.mark.parametrize(
    ("file", "name", "words"),
    [
        ("candidates_2013_pgnmentor", "Carlsen", "With a win, Carlsen takes the title, on tie-breaks if need be."),
        (
            "norway_2025_lichess_with_armageddon",
            "Carlsen",
            "An armageddon win is enough if Gukesh does not win in classical",
        ),
        ("grand_swiss_2025_lichess", "Bluebaum", "With a win, Bluebaum qualifies, on tie-breaks if need be."),
    ],
)
def test_real_last_rounds(corpus, file, name, words):
    event = read_real(corpus, f"events/{file}.pgn").tournament
    sentences = told(event.after_round(event.rounds - 1))
    assert words in sentences[name]
    assert max(len(sentence.split()) for sentence in sentences.values()) <= needs.MOST_WORDS


def test_long_paths_give_way_to_the_short_and_sure(monkeypatch):
    monkeypatch.setattr(needs, "MOST_WORDS", 21)
    sentences = told(LAST_ROUND)
    assert sentences["Gukesh"] == (
        "With a win, Gukesh takes the title. With a draw, Gukesh at least reaches a play-off. "
        "There are other paths too."
    )
    assert sentences["Caruana"] == "With a win, Caruana reaches a play-off if Gukesh does not win."


def test_the_data_names_the_armageddon_and_the_round_only_where_they_matter():
    first, _ = printed.data(small("1:0-1=*", 2, 1, Format.MATCH, "norway"))
    condition = {"white": NAMES[0], "black": NAMES[1], "results": ["1-0", "1/2-1/2"], "armageddon": NAMES[0]}
    assert first == {"outright": [[condition]], "tied": []}
    first, _ = printed.data(small("1:0-1=W 2:1-0=B 3:0-1=* 4:0-1=*", 2, 4, Format.MATCH, "shared"))
    assert [(condition["round"], condition["results"]) for condition in first["tied"][0]] == [
        (3, ["0-1"]),
        (4, ["0-1"]),
    ]


def test_the_chances_by_final_score_add_up_to_the_chance():
    event = replace(CANDIDATES.after_round(10), stake=Stake(2))
    odds = forecast(event, Settings(simulations=40_000))
    leader = odds.race.order[0]
    scores, likelihoods, chances = np.transpose(needs.by_final_score(event, odds, leader))
    assert likelihoods @ chances == pytest.approx(odds.race.chances[leader], abs=0.015)
    assert likelihoods @ scores == pytest.approx(odds.expected_score[leader], rel=0.015)
    own = sections.needs_of_player(needs_chart.of_player(event, odds, leader))
    assert "The chance to finish in the top 2 with each final score" in own


def test_two_games_make_a_grid_and_three_a_tree_and_names_stay_text():
    event = LAST_ROUND.with_players({seat: Player(f"{HOSTILE}{seat}", 2700) for seat in LAST_ROUND.field})
    grid = sections.needs(with_needs(event, forecast(event, QUICK)))
    assert grid.count("<td") == 9
    assert grid.count("Play-off") == 4
    event = small("1:0-1=* 1:2-3=* 1:4-5=*", 6, 1, Format.SWISS, "shared").with_players({0: Player(HOSTILE, 2700)})
    tree = sections.needs(with_needs(event, forecast(event, QUICK)))
    assert 'class="tree"' in tree
    assert "<b>" not in grid + tree
    finished = event.with_results(dict.fromkeys(range(3), Result.DRAW))
    assert sections.needs(with_needs(finished, forecast(finished, QUICK))) == ""


def test_a_tree_that_stops_short_names_who_is_safe():
    names = LAST_ROUND.labels
    gukesh, caruana = names.index("Gukesh"), names.index("Caruana")
    verdict = Fates({}, undecided=(gukesh, caruana), safe=(gukesh,))
    assert verdict_lines(LAST_ROUND, verdict) == ["Gukesh", "Other games decide for Caruana"]
