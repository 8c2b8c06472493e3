"""What is remembered of a broadcast's games between two readings."""

from types import SimpleNamespace

from core.broadcasts.reading.boards import BroadcastGame, read_board

ROUND = SimpleNamespace(name="Round 1")


def after(moves):
    pgn = f'[White "Anna"]\n[Black "Ben"]\n[Result "*"]\n\n{moves} *\n\n'
    return read_board(BroadcastGame("/roundone/gameone1", pgn, named=True, has_result=False), ROUND)


def test_only_a_games_latest_texts_are_remembered():
    first = after("1. e4")
    after("1. e4 e5")
    latest = after("1. e4 e5 2. Nf3")
    assert after("1. e4 e5 2. Nf3") is latest
    assert after("1. e4") is not first
