"""`kibitz engines`: which engines think alike."""

import argparse

from ..pgn import read_games
from ..similarity.pairs import LOPSIDED_PAWNS, RANKED_MOVES, Measure, Pair, Thresholds, usual_seconds
from ..similarity.rating_list import Rating
from ..similarity.study import study
from ..sources import Source
from .printout import Report, Row, formatted, table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="an engine tournament's PGN")
    parser.add_argument(
        "--instant", type=float, metavar="S", help="a move this fast is left out (default: 0.5, or 0 in fast games)"
    )
    parser.add_argument(
        "--pawns",
        type=float,
        default=LOPSIDED_PAWNS,
        metavar="N",
        help=f"an evaluation this large is left out (default: {LOPSIDED_PAWNS:g})",
    )
    parser.add_argument("--draws", action="store_true", help="count drawn games too")


def run(arguments: argparse.Namespace) -> Report:
    games, notices = read_games([Source.from_path(path) for path in arguments.files])
    seconds = usual_seconds(games) if arguments.instant is None else arguments.instant
    found = study(games, Thresholds(seconds, arguments.pawns, arguments.draws))
    data = {"games": len(games), "pairs": [_pair_data(pair) for pair in found.pairs]}
    parts = (
        "\n".join(f"{name}: {value}" for name, value in found.summary.items()),
        _ratings_table(found.ratings),
        _pairs_table(found.pairs),
        _filters_table(found.removed),
    )
    return Report(data, "\n\n".join(parts), [*notices, *found.notices])


def _pair_data(pair: Pair) -> dict[str, object]:
    return {
        "a": pair.a,
        "b": pair.b,
        "moves": pair.moves,
        "ponder_hit": _value(pair.ponder_hit),
        "eval_difference": _value(pair.eval_difference),
    }


def _value(measure: Measure | None) -> float | None:
    return None if measure is None else measure.value


def _ratings_table(ratings: list[Rating]) -> str:
    rows = [
        (engine.name, f"{engine.rating:+.0f}", f"{engine.margin:.0f}", engine.games, f"{engine.score:.1%}")
        for engine in ratings
    ]
    return table(("Program", "Rating", "±", "Games", "Score"), rows)


def _pairs_table(pairs: list[Pair]) -> str:
    ranked = [_pair_row(pair, mark=" ") for pair in pairs if pair.ranked]
    unranked = [_pair_row(pair, mark="*") for pair in pairs if not pair.ranked]
    header = ("Pair", "", "Moves", "Ponder hit", "Eval. difference")
    footnote = f"* Under {RANKED_MOVES} counted moves: not ranked."
    return f"{table(header, ranked + unranked, names=2)}\n{footnote}"


def _pair_row(pair: Pair, mark: str) -> Row:
    ponder_hit = formatted(_value(pair.ponder_hit), ".1%")
    eval_difference = formatted(_value(pair.eval_difference), ".2f")
    return pair.a, pair.b, f"{pair.moves:,}{mark}", ponder_hit, eval_difference


def _filters_table(removed: dict[str, int]) -> str:
    rows = [(name, f"{moves:,}") for name, moves in removed.items()]
    return table(("Filter", "Moves removed"), rows)
