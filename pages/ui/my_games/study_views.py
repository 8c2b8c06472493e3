"""One player's findings, and the tables behind them."""

import streamlit as st

from core.insights.breakdowns import BreakdownRow
from core.insights.findings import LEAST_GAMES
from core.insights.study import Mistake, Study, Successes
from core.review import explain
from core.review.judgement import Judgement
from core.words import counted
from pages.backend.workspaces.my_games import MyGamesChoices
from pages.render import cells, markup
from pages.render.cells import Cell

from ..event import address
from ..kit import downloads, navigation, query, tables, text, widgets
from ..review import review_views

_WORST_MOVES = 10  # A list to take in at a glance.
_DARKEST_RATE = 30  # Mistakes and blunders in 100 moves. Hardly a beginner makes more.
_FEW_MOVES = 100  # A rate on fewer is mostly luck, so it gets no shade.
_NOTHING_TO_SHOW = {
    "Phase": "No game has been analysed yet.",
    "Time left": "No analysed game has clock times.",
    "Speed": "No game states its time control.",
    "Over time": "No game has a date.",
}


def findings(library_identity: str, study: Study, is_growing: bool) -> None:
    """Shows the findings, the first of them as the page's lead."""
    games = counted(study.games, "game")
    if study.analysed < study.games:
        games = f"{study.analysed:,} of {games} analysed"
    with st.container():
        st.html(markup.macro("study.html", "heading", study.player, games))
        if study.findings:
            for number, (finding, positions) in enumerate(zip(study.findings, study.positions, strict=True), 1):
                st.html(markup.macro("study.html", "finding", finding, number))
                _positions(library_identity, positions, number)
            if is_growing:
                text.aside("These may change as more games are analysed.")
            elif study.caveat:
                text.aside(study.caveat)
        elif is_growing and study.games >= LEAST_GAMES:
            text.lead("The findings will appear here as the games are analysed.")
        else:
            text.lead(study.caveat)
        if study.left_out and not is_growing:
            text.aside(study.left_out)


def _positions(library_identity: str, mistakes: list[Mistake], number: int) -> None:
    """Offers the positions behind a finding. One about losses on time has none."""
    if not mistakes:
        return
    label = f"See the {counted(len(mistakes), 'move')}"
    if len(mistakes) > _WORST_MOVES:
        label = f"See the worst {_WORST_MOVES} of {len(mistakes):,} moves"
    with st.popover(label, type="tertiary"), st.container(gap=None, key=f"move-links-{number}"):
        for mistake in mistakes[:_WORST_MOVES]:
            _link(library_identity, mistake)


def figures(study: Study) -> None:
    blunders = study.errors[Judgement.BLUNDER] / study.analysed if study.analysed else None
    shown = {
        "Score": _percent(study.score),
        "Accuracy": _accuracy(study.accuracy),
        "Blunders a game": cells.number(blunders, ".1f"),
        "Winning positions won": _record(study.converted),
        "Lost positions saved": _record(study.saved),
    }
    st.html(markup.macro("study.html", "figures", shown))


def notes(study: Study, quick_looks: int) -> None:
    """Says what the figures rest on. The heading has already said how many games are analysed."""
    sentences = []
    if study.analysed < study.games:
        sentences.append("Games that are not analysed still count for the score and the openings.")
    sentences += study.score_notices
    if quick_looks:
        sentences.append(review_views.first_pass_note(counted(quick_looks, "game")))
    with st.container():  # Always there, so that the tabs keep their place on the page.
        if sentences:
            text.aside(" ".join(sentences))


def _percent(share: float | None) -> str:
    return cells.number(share, ".0%")


def _accuracy(accuracy: float | None) -> str:
    return "–" if accuracy is None else f"{accuracy:.1f}%"


def _record(record: Successes) -> str:
    return f"{record.done:,} of {record.chances:,}" if record.chances else "–"


def patterns(choices: MyGamesChoices, study: Study) -> None:
    names = list(study.breakdowns)
    choices.breakdown = query.keep("by", choices.breakdown, MyGamesChoices.breakdown, query.one_of(names))
    widgets.pills("By", names, required=True, label_visibility="collapsed", **widgets.field(choices, "breakdown"))
    by = choices.breakdown
    rows = study.breakdowns[by]
    if not rows:
        text.say(_NOTHING_TO_SHOW[by])
        return

    has_whole_games = any(row.score is not None or row.accuracy is not None for row in rows)
    columns = ("Score", "Accuracy") if has_whole_games else ("Moves",)
    shown = [_pattern_row(row, has_whole_games) for row in tables.first(rows, f"my {by}")]
    tables.show(f"Your play by {by.lower()}", (by, "Games", *columns, "Errors"), shown)
    tables.more(rows, f"my {by}")
    text.aside("Errors are your mistakes and blunders in every 100 moves. A row with few games is mostly luck.")
    downloads.table("my games", lambda: _sheet(study))


def _pattern_row(row: BreakdownRow, has_whole_games: bool) -> list[object]:
    middle = [_percent(row.score), _accuracy(row.accuracy)] if has_whole_games else [f"{row.moves:,}"]
    rate = row.serious_rate
    shade = rate / _DARKEST_RATE if rate and row.moves >= _FEW_MOVES else 0.0
    return [row.name, f"{row.games:,}", *middle, Cell(cells.number(rate, ".1f"), shade=shade)]


def _sheet(study: Study) -> list[tuple[object, ...]]:
    header = ("By", "Group", "Games", "Analysed", "Moves", "Score", "Accuracy", "Inaccuracies", "Mistakes", "Blunders")
    rows = [
        (by, row.name, row.games, row.analysed, row.moves, row.score, row.accuracy, *row.errors.values())
        for by, group in study.breakdowns.items()
        for row in group
    ]
    return [header, *rows]


def kinds(study: Study) -> None:
    named = {kind: count for kind, count in study.kinds.items() if kind}
    if not named:
        return
    most = max(named.values())
    rows = [(kind.label, Cell(f"{count:,}", shade=count / most)) for kind, count in named.items()]
    tables.show("Your errors by kind", ("Kind of error", "Times"), rows)
    unnamed = study.kinds.get(None, 0)
    left_out = f" Kibitz names a kind only where the board shows it, which leaves out {counted(unnamed, 'error')}."
    text.aside(f"Inaccuracies count here too.{left_out if unnamed else ''}")


def worst_moves(library_identity: str, study: Study) -> None:
    if not study.mistakes:
        text.say("No errors have been found in your moves." if study.analysed else _NOTHING_TO_SHOW["Phase"])
        return
    with st.container(gap=None, key="move-links"):
        for mistake in study.mistakes[:_WORST_MOVES]:
            _link(library_identity, mistake)
            text.aside(explain.sentence(mistake.review, mistake.verdict))


def _link(library_identity: str, mistake: Mistake) -> None:
    place = review_views.query_of_move(library_identity, mistake.place, mistake.verdict.ply)
    label = text.markdown(_move_label(mistake))
    st.page_link(navigation.script("review"), label=label, query_params=address.write() | place)


def _move_label(mistake: Mistake) -> str:
    game = mistake.review.game
    return f"{explain.move_name(game, mistake.verdict)} against {game.name(not mistake.verdict.mover)}"
