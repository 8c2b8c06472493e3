"""A small event whose last round has moves, evaluations and clocks."""

from tests.helpers import pgn_game

_RUY_LOPEZ = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7"
_MOVES = _RUY_LOPEZ.split()
LEVEL = [0.2] * len(_MOVES)


def movetext(evaluations, seconds_a_move=60):
    words = []
    for ply, (san, pawns) in enumerate(zip(_MOVES, evaluations, strict=False)):
        minutes, seconds = divmod(3540 - seconds_a_move * (ply // 2), 60)
        evaluation = "" if pawns is None else f"[%eval {pawns}]"
        number = "" if ply % 2 else f"{ply // 2 + 1}. "
        words.append(f"{number}{san} {{ {evaluation} [%clk 0:{minutes:02}:{seconds:02}] }}")
    return " ".join(words)


def event(evaluated=True, last_result="0-1", ash="Ash, Ada"):
    """Ash and Birch meet last, level on 2 points. Ash is winning until 7. Bb3, ply 13, and loses."""
    turn = [0.2] * 5 + [3.0] * 7 + [-4.0] * 8
    games = [
        (1, ash, "Cedar, Cy", "1-0", ""),
        (1, "Dogwood, Di", "Birch, Ben", "0-1", ""),
        (2, "Dogwood, Di", ash, "0-1", ""),
        (2, "Birch, Ben", "Cedar, Cy", "1-0", ""),
        (3, ash, "Birch, Ben", last_result, movetext(turn if evaluated else [None] * 20)),
        (3, "Cedar, Cy", "Dogwood, Di", "1/2-1/2", movetext(LEVEL if evaluated else [None] * 20, seconds_a_move=10)),
    ]
    tags = {"Event": "Test Masters", "WhiteElo": 2700, "BlackElo": 2700, "EventRounds": 3, "EventType": "tourn"}
    return "".join(pgn_game(white, black, result, moves, Round=n, **tags) for n, white, black, result, moves in games)
