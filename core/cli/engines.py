import argparse

from ..pgn import read_games
from ..similarity.pairs import RANKED_MOVES, Measure, Thresholds, usual_seconds
from ..similarity.study import study
from ..sources import Source
from .printout import Report, table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="an engine tournament's PGN")
    parser.add_argument(
        "--instant", type=float, metavar="S", help="a move this fast is left out (default: 0.5, or 0 in fast games)"
    )
    parser.add_argument(
        "--pawns", type=float, default=9.0, metavar="N", help="an evaluation this large is left out (default: 9)"
    )
    parser.add_argument("--draws", action="store_true", help="count drawn games too")


def run(arguments: argparse.Namespace) -> Report:
    games, notices = read_games([Source.from_path(path) for path in arguments.files])
    found = study(
        games,
        Thresholds(
            usual_seconds(games) if arguments.instant is None else arguments.instant, arguments.pawns, arguments.draws
        ),
    )
    pairs = [
        {
            "a": p.a,
            "b": p.b,
            "moves": p.moves,
            "ponder_hit": p.ponder_hit and p.ponder_hit.value,
            "eval_difference": p.eval_difference and p.eval_difference.value,
        }
        for p in found.pairs
    ]
    ratings = ((r.name, f"{r.rating:+.0f}", f"{r.margin:.0f}", r.games, f"{r.score:.1%}") for r in found.ratings)
    rows = (
        (
            p.a,
            p.b,
            f"{p.moves:,}{' ' if p.ranked else '*'}",
            _shown(p.ponder_hit, ".1%"),
            _shown(p.eval_difference, ".2f"),
        )
        for p in sorted(found.pairs, key=lambda pair: not pair.ranked)
    )
    parts = (
        "\n".join(f"{name}: {value}" for name, value in found.summary.items()),
        table(("Program", "Rating", "±", "Games", "Score"), ratings),
        table(("Pair", "", "Moves", "Ponder hit", "Eval. difference"), rows, names=2)
        + f"\n* Under {RANKED_MOVES} counted moves: not ranked.",
        table(("Filter", "Moves removed"), ((name, f"{count:,}") for name, count in found.removed.items())),
    )
    return Report({"games": len(games), "pairs": pairs}, "\n\n".join(parts), [*notices, *found.notices])


def _shown(measure: Measure | None, style: str) -> str | None:
    return measure and format(measure.value, style)
