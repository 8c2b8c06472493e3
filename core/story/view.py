"""`EventView`: all that is shown of an event at one moment. Every output is a renderer of it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..odds import Odds
from ..odds.forecaster import Forecaster
from ..odds.history import earlier_rounds
from ..odds.in_progress import in_progress
from ..odds.joint_results import JointResults, joint_results
from ..odds.opinions import by_seat
from ..odds.scenario import Scenario
from ..review.live import Evaluate
from ..review.live_games import boards_to_evaluate, with_evaluations
from ..show import Show
from ..tournament import Game, Tournament
from ..tournament.fixtures import Place
from ..tournament.live_boards import NO_BOARDS, LiveBoards, Position, positions_in
from . import caveats, guesses, live_round, notes, odds_table, opinions, qualifying, ranking, sentences, stages, stakes
from .bracket_chart import BracketChart, DrawnSection
from .episodes import Episode, PublishedForecast, Since, news
from .forecast_scores import HEADING, ForecastScores
from .live_round import LiveRound, Told
from .needs_chart import NeedsChart
from .odds_table import Column, Role
from .opinions import OpinionOdds
from .picks import PicksView
from .race_chart import RaceChart, race_chart
from .recap import Story
from .vocabulary import round_name, round_word

_LEADING_GAMES = 4
_FAR_LESS = 0.5
_SOME_STAKE = 0.01  # Of a place. Anything less may be the noise of the runs.
_STILL_LOOKING = "Stockfish is still looking at some boards."
_NO_POSITIONS = "The positions are not here, so the odds move only on results."
_OWN_EVALUATIONS = "The evaluations are those that came with these games."


@dataclass(frozen=True, eq=False)
class EventView:
    """The figures of a scenario, and the words that go with them. It holds no runs, and starts no forecast."""

    scenario: Scenario  # With the evaluations of its games in progress.
    odds: Odds  # With the what-ifs.
    before: Floats | None = None  # The chances that a change is measured from.
    live_chances: Mapping[int, Floats] = field(default_factory=dict)  # By game in progress, the most important first.
    positions: Mapping[Place, Position] = field(default_factory=dict)
    engine_note: str = ""  # Why some games in progress have no evaluation from this engine.
    awaits_engine: bool = False  # Whether a look in a moment would show newer evaluations.
    odds_without_what_ifs: Odds | None = None  # Where there are any.
    opinions: Sequence[OpinionOdds] = ()  # The host's, while there is a race to have an opinion on.
    has_unseen_boards: bool = False  # Whether the engine has yet to give some board its first evaluation.
    # These take longer, so they are added only where an output shows them.
    race: RaceChart | None = None  # Without the what-ifs.
    needs: NeedsChart | None = None  # From the results alone.
    live_round: LiveRound | None = None  # What was recorded of a followed event's latest round.
    next_round: datetime.datetime | None = None  # When it starts, where a broadcast says.
    recap: Story | None = None  # Of the round or the event that has ended, once it has been worked out.
    joint: JointResults | None = None  # What a listener's page sums for its own what-ifs.
    surprises: Sequence[str] = ()  # Why, before the start, a higher-rated player has the lower chance.
    # Of a published event:
    show: Show | None = None
    note: str = ""  # The host's own words.
    picks: PicksView | None = None  # Where the host has turned them on.
    address: str = ""  # As it is said on air. It is set for a picture, which travels without its link.
    episodes: Sequence[Episode] = ()  # The oldest first.
    since: Since | None = None  # The episode that the change and the notes count from.
    forecast_scores: ForecastScores | None = None  # Once the race is decided.

    @property
    def tournament(self) -> Tournament:
        """The event with the what-ifs as results."""
        return self.scenario.supposed

    @property
    def odds_as_played(self) -> Odds:
        return self.odds_without_what_ifs or self.odds

    @property
    def stage(self) -> str:
        return caveats.stage(self.scenario)

    @cached_property
    def headline(self) -> str:
        return caveats.headline(self.scenario, self.odds)

    @cached_property
    def what_ifs(self) -> list[str]:
        """The caveats that name the strengths and results which are only supposed."""
        return list(filter(None, [*caveats.what_ifs(self.scenario), self.strength_effect]))

    @property
    def strength_effect(self) -> str:
        """The chances of those whose strength is supposed, before the what-ifs and after."""
        before = self.odds_without_what_ifs
        return opinions.before_and_after(self.scenario, before, self.odds) if before else ""

    @property
    def opinion_notes(self) -> list[str]:
        """What each opinion supposes, which must be said wherever its column goes."""
        return [opinions.supposes(self.tournament, each.name, each.ratings) for each in self.opinions]

    def opinion_notes_under(self, rows: Sequence[int]) -> list[str]:
        """The same for a table of only these seats. An episode keeps the notes, and not the opinions' odds."""
        told = [opinions.under_a_table(self.tournament, each, self.odds, rows) for each in self.opinions]
        return told or self.opinion_notes

    @cached_property
    def in_progress(self) -> list[str]:
        """The caveats that say how the games in progress count."""
        return list(caveats.games_in_progress(self.tournament, self.odds))

    @property
    def live_note(self) -> str:
        """How the games in progress count, and why."""
        return " ".join([*self.in_progress, self.engine_note]).strip()

    @cached_property
    def assumed(self) -> list[str]:
        """The caveats that say what is guessed."""
        return guesses.sentences(self.scenario.actual, self.odds, self.scenario.supposed_ratings)

    @property
    def caveats(self) -> list[str]:
        """All that must be said wherever the figures go."""
        return [*self.what_ifs, *self.in_progress, *self.assumed]

    @cached_property
    def columns(self) -> list[Column]:
        whose = "What if" if self.scenario.strengths else "Kibitz"
        return list(odds_table.columns(self.tournament, self.odds, self.before, self.opinions, whose))

    @cached_property
    def order(self) -> list[int]:
        """The seats of the table's rows. One whose games were annulled has none."""
        return [seat for seat in self.odds.race.order if not self.tournament.players[seat].annulled]

    @cached_property
    def ranks(self) -> dict[int, int]:
        """Each seat's rank with the event's tie-breaks. It is empty where there is no table of points."""
        return ranking.ranks(self.tournament, self.odds)

    def rows(self, most: int) -> Sequence[int]:
        """The seats of the rows that matter most, for a table that is cut short."""
        return stakes.excerpt(self.tournament, self.order, most)

    def chance(self, player: int) -> str:
        """The player's cell in the main column."""
        return next(column for column in self.columns if column.role is Role.MAIN).text(player)

    @property
    def _change_since(self) -> str:
        """The episode that `before` is from, in words. An episode with other places at stake gives no change."""
        return self.since.words if self.since and self.since.comparison.has_same_stake else ""

    @cached_property
    def news(self) -> list[str]:
        """What has happened since the episode."""
        if self.since is None or self.phase is notes.EventPhase.PREVIEW:
            return []
        return list(news(self.since, self.odds.race))

    @property
    def change_note(self) -> str:
        """The sentence that says what the change is measured from."""
        if self.before is None:
            return ""
        actual = self.scenario.actual
        since = "from the what-ifs" if self.scenario.has_what_ifs else f"in {round_name(actual, actual.current_round)}"
        if self._change_since:
            since = f"since {self._change_since}"
        if odds_table.moved(self.odds, self.before):
            return f"Change is the percentage points gained or lost {since}."
        return "" if self.odds.race.settled else f"The odds barely moved {since}."

    @property
    def stages_note(self) -> str:
        """How the stages count, where there are several."""
        return stages.how_they_count(self.tournament)

    @property
    def left_out(self) -> str:
        """The sentence on those who have qualified already, and take up no place."""
        return qualifying.left_out(self.tournament) or ""

    @property
    def method_note(self) -> str:
        """Where the figures come from."""
        return sentences.footnote(self.tournament, self.odds, self.scenario.settings, self.scenario.has_what_ifs)

    @property
    def footnotes(self) -> list[str]:
        """What stands under the table: how the stages count, who takes up no place, and where the figures come from."""
        return list(filter(None, [self.stages_note, self.left_out, f"{self.change_note} {self.method_note}".strip()]))

    @property
    def is_forecast(self) -> bool:
        """Whether the `method_note` is about the model, and not about how the event stands."""
        return not self.odds.over and self.odds.race.presumed is None

    @property
    def notices(self) -> list[str]:
        """Remarks on the schedule and the forecast, which a page may fold away."""
        return list(dict.fromkeys([*guesses.about_the_schedule(self.scenario.actual), *self.odds.notices]))

    @property
    def is_round_under_way(self) -> bool:
        tournament = self.scenario.actual
        listed = (
            game for game in tournament.scheduled_games if game.pending and game.round_known and not game.inferred
        )
        return bool(self.live_chances) or any(game.round == tournament.current_round for game in listed)

    @property
    def other_games(self) -> list[Game]:
        """The round's finished games, and then those that have not begun."""
        tournament = self.scenario.actual
        games = [game for game in tournament.games if game.round == tournament.current_round]
        return sorted((game for game in games if not game.in_progress and not game.owed), key=lambda game: game.pending)

    @property
    def by_present_stake(self) -> list[int]:
        """The games in progress, with those last whose result now matters far less than another's.

        Otherwise the order before play stands, so that a single board on show seldom changes.
        """
        sizes = {swing.game: swing.size for swing in self.odds.swings if swing.game in self.live_chances}
        least = _FAR_LESS * max(sizes.values(), default=0)
        return sorted(self.live_chances, key=lambda index: least > _SOME_STAKE and sizes.get(index, 0) < least)

    @property
    def lacks_first_evaluations(self) -> bool:
        """Whether the engine has yet to look at one of the games that matter most."""
        leading = (self.scenario.actual.games[index] for index in list(self.live_chances)[:_LEADING_GAMES])
        return self.has_unseen_boards and not all(game.live for game in leading)

    @property
    def next_round_words(self) -> str:
        """The words before the time at which the next round starts. They are empty while one is under way."""
        if self.next_round is None or self.live_chances or self.odds.over:
            return ""
        actual = self.scenario.actual
        if not actual.current_round:
            return f"The first {round_word(actual)} is set for"
        # A broadcast's next round may be a second game of the same round, or a play-off.
        may_be_this_round = actual.is_knockout_round(actual.current_round) or actual.current_round >= actual.rounds
        if may_be_this_round or self.is_round_under_way:
            return "Play is set to resume on"
        return f"The next {round_word(actual)} is set for"

    @cached_property
    def moments(self) -> list[Told]:
        """The round's moments in words, the newest first."""
        if self.live_round is None:
            return []
        return live_round.told(self.live_round, self.scenario, self.odds_as_played, self.positions.values())

    @property
    def latest_moment(self) -> str:
        """The newest moment's sentence, until the loss is won back, or play ends or goes on to later games."""
        if not self.moments or self.moments[0].is_won_back:
            return ""
        newest = self.moments[0]
        occasions = (live_round.occasion(self.scenario.actual, index) for index in self.live_chances)
        return newest.sentence if newest.moment.occasion in occasions else ""

    @cached_property
    def round_chart(self) -> RaceChart | None:
        """The odds through the round, once they have moved. It leaves out the what-ifs."""
        return live_round.chart(self.live_round, self.scenario, self.odds_as_played) if self.live_round else None

    @cached_property
    def bracket(self) -> BracketChart | None:
        knockout = stages.knockout(self.tournament, self.odds)
        return BracketChart(knockout.tournament, knockout.odds) if knockout else None

    @property
    def last_rounds(self) -> DrawnSection | None:
        """The end of a knockout's bracket."""
        return self.bracket.drawn(self.bracket.title) if self.bracket else None

    @property
    def phase(self) -> notes.EventPhase:
        return notes.phase(self.tournament, self.odds)

    def talking_points(self, looking_back: Sequence[str] = ()) -> list[str]:
        """What there is to say beyond the headline. `looking_back` is what a recap adds to the result."""
        change = notes.Change(self.before, self.scenario.has_what_ifs, self._change_since)
        points = notes.talking_points(self.tournament, self.odds, change, self.surprises, looking_back)
        if self.stages_note and not self.odds.over and not self.bracket:
            points.append(self.stages_note)
        points += [opinions.against_kibitz(self.tournament, each, self.odds) for each in self.opinions]
        if self.forecast_scores:
            points.append(" ".join([HEADING, *self.forecast_scores.sentences]))
        return [point for point in points if point not in self.headline]

    def show_notes(self, looking_back: Sequence[str] = ()) -> list[str]:
        """The news, headline, talking points, caveats and shout-outs, in the order in which a host reads them."""
        return [
            *self.news,
            self.headline,
            *self.what_ifs,
            *self.talking_points(looking_back),
            *self.in_progress,
            *self.assumed,
            *(self.picks.shout_outs if self.picks else ()),
        ]

    def as_published(self) -> PublishedForecast:
        """The forecast to keep on record, which holds no result later than those that the view shows."""
        scenario = replace(self.scenario, tournament=self.scenario.actual, as_of=None, kept_apart=None)
        odds = self.odds_as_played
        by_name = {} if scenario.supposes_results else {opinion.name: opinion.chances for opinion in self.opinions}
        return PublishedForecast(scenario, sentences.stage(scenario.actual), odds.race, by_name, bool(odds.over))


def view_of(
    scenario: Scenario, forecaster: Forecaster, boards: LiveBoards = NO_BOARDS, evaluate: Evaluate | None = None
) -> EventView:
    """The scenario's view, with the engine's word on these boards. `evaluate` is None where there is no engine."""
    settings = scenario.settings
    playing = in_progress(scenario.actual)
    if playing:
        # By the odds before play, so that a move never shifts a board from under the finger.
        playing = in_progress(scenario.actual, forecaster.odds(scenario.actual.before_play(), settings))
    positions = positions_in(scenario.event, boards) if playing and scenario.as_of is None else {}
    scenario, engine_note, awaits_engine, has_unseen_boards = _evaluated(scenario, positions, playing, evaluate)
    as_played = forecaster.odds(scenario.actual, settings)
    if as_played.over:  # No strength changes a result.
        scenario = replace(scenario, strengths=())
    odds = forecaster.supposed(scenario) if scenario.has_what_ifs else as_played
    chances = forecaster.live_chances(scenario.actual, scenario.supposed_settings) if playing else {}
    return EventView(
        scenario,
        odds,
        before=_chances_before(scenario, odds, as_played, forecaster),
        live_chances={index: chances[index] for index in playing},
        positions=positions,
        engine_note=engine_note,
        awaits_engine=awaits_engine,
        odds_without_what_ifs=as_played if scenario.has_what_ifs else None,
        has_unseen_boards=has_unseen_boards,
        opinions=_opinions(scenario, odds, forecaster),
    )


def _opinions(scenario: Scenario, odds: Odds, forecaster: Forecaster) -> tuple[OpinionOdds, ...]:
    """The odds of each opinion. A look back has none, as nobody may have held them then."""
    if scenario.as_of is not None or odds.over or odds.race.settled or odds.race.presumed is not None:
        return ()
    return tuple(
        OpinionOdds(each.name, by_seat(each.strengths, scenario.tournament), forecaster.of_opinion(scenario, each))
        for each in scenario.opinions
        if each.strengths
    )


def counted_from(view: EventView, since: Since) -> EventView:
    """The view of an event without what-ifs, with its change and its news since an episode."""
    view = replace(view, since=since)
    has_change = since.comparison.has_same_stake and view.odds.race.presumed is None and not view.odds.over
    return replace(view, before=since.chances) if has_change else view


def with_race(view: EventView, forecaster: Forecaster) -> EventView:
    """Adds the race, which needs a forecast for every earlier round."""
    tournament = view.scenario.actual
    settings = view.scenario.settings
    odds = view.odds_as_played
    by_results = tournament.before_play()
    earlier = earlier_rounds(tournament)
    history = np.array(
        [*(forecaster.chances_after(by_results, settings, round) for round in earlier), odds.race.chances]
    )
    rounds = [*earlier, max(tournament.current_round, tournament.earliest_round)]
    return replace(view, race=race_chart(tournament, odds, rounds, history))


def with_joint_results(view: EventView, forecaster: Forecaster) -> EventView:
    """Adds the runs, counted by the results of the round's top boards."""
    tournament = view.tournament
    before_play = forecaster.with_runs(tournament.before_play(), view.scenario.supposed_settings)
    evaluated = {index: chances for index, chances in view.live_chances.items() if tournament.games[index].live}
    return replace(view, joint=forecaster.run(lambda: joint_results(before_play, evaluated)))


class _Evaluated(NamedTuple):
    scenario: Scenario
    engine_note: str
    awaits_engine: bool = False
    has_unseen_boards: bool = False


def _evaluated(
    scenario: Scenario, positions: Mapping[Place, Position], playing: list[int], evaluate: Evaluate | None
) -> _Evaluated:
    """The scenario with evaluations, why it lacks some, and whether newer ones are on their way."""
    tournament = scenario.actual
    boards = boards_to_evaluate(tournament, positions, playing)
    if not boards:
        note = _OWN_EVALUATIONS if any(game.live for game in tournament.games) else _NO_POSITIONS
        return _Evaluated(scenario, note if playing else "")
    if evaluate is None:
        return _Evaluated(scenario, sentences.without_engine(tournament))
    found, trouble = evaluate(list(boards.values()))
    evaluations = dict(zip(boards, found, strict=True))
    scenario = replace(scenario, tournament=with_evaluations(tournament, evaluations, positions))
    if trouble:
        return _Evaluated(scenario, sentences.without_engine(tournament, trouble))
    is_behind = any(own is None or own.ply < board.ply for own, board in zip(found, boards.values(), strict=True))
    return _Evaluated(scenario, _STILL_LOOKING if None in found else "", is_behind, None in found)


def _chances_before(scenario: Scenario, odds: Odds, as_played: Odds, forecaster: Forecaster) -> Floats | None:
    """The chances without the what-ifs, or else before the latest round."""
    actual = scenario.actual
    if odds.race.presumed is not None or odds.over:  # The chances are all or nothing.
        return None
    if scenario.has_what_ifs:
        return as_played.race.chances
    if actual.current_round > actual.earliest_round:
        return forecaster.chances_after(actual.before_play(), scenario.settings, actual.current_round - 1)
    return None
