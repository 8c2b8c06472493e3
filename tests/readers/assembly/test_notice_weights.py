import pytest

from core.notices import Weight, routine, weight_of
from core.readers import Options
from core.readers.assembly.assemble import assemble
from core.readers.draft import Draft, Pairing
from core.tournament import Player, Result
from tests.helpers import pgn, pgn_game, read, round_robin

EVENT = round_robin(6, played=3)
FIRST_GAME = pgn_game("A", "B", "1-0", Round=1, WhiteElo=2000)


def weights(reading, words):
    return [weight_of(notice) for notice in reading.notices if words in notice]


def one_game(result=Result.WHITE_WINS, totals=(1, 0), official_rating=None):
    draft = Draft("file")
    white = draft.entrant(Player("A", official_rating=official_rating))
    black = draft.entrant(Player("B"))
    white.total, black.total = totals
    draft.pairings.append(Pairing("line 1", white, black, result, round=1))
    return draft


def test_only_the_first_notice_is_the_summary():
    first, *rest = read(pgn(EVENT, upto=3)).notices
    assert weight_of(first) is Weight.SUMMARY
    assert {weight_of(notice) for notice in rest} == {Weight.ROUTINE}


@pytest.mark.parametrize(
    ("text", "words", "weight"),
    [
        (FIRST_GAME, "Proposed rules", Weight.ROUTINE),
        (FIRST_GAME * 2, "listed twice", Weight.ROUTINE),
        (FIRST_GAME + pgn_game("A", "B", "1-0", Round=2, WhiteElo=2010), "ratings change", Weight.ROUTINE),
        (pgn(EVENT, upto=3), "added here as unplayed", Weight.ROUTINE),
    ],
)
def test_notices_on_games(text, words, weight):
    assert weights(read(text), words) == [weight]


def test_an_inferred_game_in_a_past_round_is_a_doubt():
    without_first_game = "[White " + pgn(EVENT, upto=3).split("[White ", 2)[2]
    assert weights(read(without_first_game), "added here as unplayed") == [Weight.DOUBT]


@pytest.mark.parametrize(
    ("draft", "words", "weight"),
    [
        (one_game(), "scores agree", Weight.ROUTINE),
        (one_game(totals=(3, 0)), "The file scores 3", Weight.ROUTINE),
        (one_game(Result.WHITE_BY_FORFEIT, totals=(1, 0.5)), "added as byes", Weight.ROUTINE),
        (one_game(official_rating=12), "impossible post-event rating", Weight.ROUTINE),
        (one_game(totals=(0, 1)), "do not add up", Weight.DOUBT),
    ],
)
def test_notices_on_totals_and_ratings(draft, words, weight):
    assert weights(assemble([draft], Options()), words) == [weight]


def test_a_notice_from_two_files_is_said_once_and_keeps_its_weight():
    drafts = [one_game(), one_game()]
    for draft in drafts:
        draft.notices.append(routine("Nothing to do."))
    assert weights(assemble(drafts, Options()), "Nothing to do.") == [Weight.ROUTINE]
