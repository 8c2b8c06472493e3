"""The engines page's headline and tables."""

import math
from collections.abc import Sequence

import streamlit as st

from core.similarity.pairs import RANKED_MOVES, Measure, Pair
from core.similarity.study import EngineStudy
from core.spreadsheets import Table
from pages.backend.workspaces.engines import EngineChoices
from pages.render import cells
from pages.render.cells import Cell

from ..kit import downloads, query, tables, text, widgets

_PAIRS_AT_EACH_END = 5  # Both lists then fit on about one screen of a phone.


def headline(study: EngineStudy) -> str:
    if study.ranked:
        closest = study.ranked[0]
        both = f"{closest.a} and {closest.b}"
        if closest.ponder_hit:
            share = closest.ponder_hit.value
            return f"{both} think most alike in these games: they foresaw {share:.0%} of each other's moves."
        if closest.eval_difference:
            return f"{both} agree most: their evaluations differ by {closest.eval_difference.value:.2f} pawns."
    return "No pair has enough counted moves to be ranked."


def extremes(study: EngineStudy) -> None:
    """Shows the most and the least alike pairs. No pair is in both lists."""
    count = min(_PAIRS_AT_EACH_END, math.ceil(len(study.ranked) / 2))
    most_alike = study.ranked[:count]
    others = study.ranked[count:]
    least_alike = list(reversed(others[-_PAIRS_AT_EACH_END:]))
    for title, pairs in (("Most alike", most_alike), ("Least alike", least_alike)):
        if pairs:
            st.subheader(title, anchor=False)
            _pairs(study, pairs, title)


def one_engine(study: EngineStudy, choices: EngineChoices) -> None:
    """Shows the chosen engine against each opponent. If these games lack it, the engine with most games stands in."""

    def choose(name: str) -> None:
        choices.engine = name

    busiest_first = sorted(study.ratings, key=lambda engine: -engine.games)
    names = [engine.name for engine in busiest_first]
    if not names:
        return
    choices.engine = query.keep("engine", choices.engine, None, str)
    name = choices.engine if choices.engine in names else names[0]
    widgets.selectbox("Engine", names, **widgets.bound("engine", name, choose))
    own_pairs = [pair for pair in study.pairs if name in (pair.a, pair.b)]
    _pairs(study, own_pairs, "opponents", engine=name)


def all_pairs(study: EngineStudy) -> None:
    _pairs(study, study.pairs, "pairs")
    downloads.table("engine-pairs", lambda: _sheet(study))


def ratings(study: EngineStudy) -> None:
    rows = [
        (
            engine.name,
            Cell(cells.number(engine.rating, "+.0f"), f"±{engine.margin:.0f}", strong=True),
            engine.games,
            f"{engine.score:.0%}",
            _side_scored_for(study, engine.name),
        )
        for engine in tables.first(study.ratings, "programs")
    ]
    tables.show("The rating list", ("Engine", "Rating", "Games", "Score", "Evaluates for"), rows)
    tables.more(study.ratings, "programs")
    text.aside(
        "Ratings are against the field's average, with 95% intervals. "
        "The last column says whether an engine's evaluations appear to be from White's side or the mover's."
    )


def removed(study: EngineStudy) -> None:
    rows = [(reason.capitalize(), f"{count:,}") for reason, count in study.removed.items()]
    tables.show("Moves that each filter removed", ("Filter", "Moves removed"), rows)


def _side_scored_for(study: EngineStudy, engine: str) -> str | None:
    if engine not in study.from_white:
        return None
    return "White" if study.from_white[engine] else "Mover"


def _pairs(study: EngineStudy, pairs: Sequence[Pair], key: str, engine: str | None = None) -> None:
    """Shows a table of pairs.

    Pairs with too few moves come last, marked. With an `engine`, each row names only its opponent.
    """
    ranked = [pair for pair in pairs if pair.ranked]
    unranked = [pair for pair in pairs if not pair.ranked]
    ordered = ranked + unranked
    rows = [
        (
            _pair_name(pair, engine),
            f"{pair.moves:,}" if pair.ranked else f"{pair.moves:,}*",
            _percent_cell(pair.ponder_hit),
            _pawns_cell(pair.eval_difference),
        )
        for pair in tables.first(ordered, key)
    ]
    who = "Opponent" if engine else "Pair"
    difference = "Eval. difference" if study.predicts else "Eval. difference, all eligible moves"
    tables.show("How alike the pairs are", (who, "Moves", "Ponder hit", difference), rows)
    tables.more(ordered, key)
    if unranked:
        text.aside(f"* Under {RANKED_MOVES} counted moves: not ranked.")


def _pair_name(pair: Pair, engine: str | None) -> str:
    if engine == pair.a:
        return pair.b
    if engine == pair.b:
        return pair.a
    return f"{pair.a} and {pair.b}"


def _percent_cell(measure: Measure | None) -> Cell:
    if measure is None:
        return Cell("–")
    margin = _margin(measure)
    return Cell(f"{measure.value:.0%}", "" if margin is None else f"±{100 * margin:.0f}")


def _pawns_cell(measure: Measure | None) -> Cell:
    if measure is None:
        return Cell("–")
    margin = _margin(measure)
    return Cell(f"{measure.value:.2f}", "" if margin is None else f"±{margin:.2f}")


def _margin(measure: Measure) -> float | None:
    if measure.interval is None:
        return None
    low, high = measure.interval
    return (high - low) / 2


def _sheet(study: EngineStudy) -> Table:
    rows = [
        (pair.a, pair.b, pair.games, pair.moves, _value(pair.ponder_hit), _value(pair.eval_difference))
        for pair in study.pairs
    ]
    return [("A", "B", "Games", "Moves", "Ponder hit", "Evaluation difference"), *rows]


def _value(measure: Measure | None) -> float | None:
    return None if measure is None else measure.value
