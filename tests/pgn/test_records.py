import pytest

from core.pgn.records import split_records

GAME = '[Event "E"]\n[White "{0}"]\n[Black "B"]\n'


def whites(*chunks):
    return [record.tag("White") for record in split_records(chunks)]


@pytest.mark.parametrize("moves", ["\n\n\n1. e4 e5\n\n2. d4 *\n", "1. e4 *\n", "\n", '1. e4 {see [White "C"] too} *\n'])
def test_games_start_at_tags_not_at_blank_lines(moves):
    assert whites(GAME.format("A") + moves + GAME.format("Z") + moves) == ["A", "Z"]


def test_any_cut_into_chunks_gives_the_same_games():
    text = "".join(GAME.format(name) + "\n1. e4 *\n\n" for name in "ABCDE")
    assert all(whites(text[:cut], text[cut:]) == list("ABCDE") for cut in range(len(text)))


def test_escapes_in_a_tag():
    assert whites(r'[White "A \"B\" \\"]') == ['A "B" \\']
