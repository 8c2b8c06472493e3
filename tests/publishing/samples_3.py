"""What version 3's files in `released/` hold: all that it added to the stored form."""

import datetime
import json
from dataclasses import replace

from core.odds.opinions import Opinion, Strength
from core.odds.scenario import Scenario
from core.publishing.content import Broadcast
from core.show import Show
from core.situation import Situation
from core.tournament import (
    Format,
    Game,
    Guess,
    Leg,
    Player,
    Result,
    Rules,
    Scoring,
    Speed,
    Stage,
    Stake,
    Tiebreak,
    Tournament,
)
from core.tournament.decisions import (
    Attendance,
    ByeDecision,
    Columns,
    Decisions,
    Detail,
    Fact,
    Length,
    Meeting,
    Who,
    Winner,
)
from core.tournament.doubts import Answer, Doubt
from core.tournament.event import Event
from core.tournament.model import Adjustment
from core.tournament.prize_list import Category, PrizeList
from tests.publishing.samples import FOLDER
from tests.publishing.samples_2 import LEAGUE

_ASH, _BIRCH, _OTHER_ASH = Who("Ash"), Who("Birch"), Who("Ash", 1)
_FIELD = (
    Player("Ash", 2700),
    Player("Birch", 2650, source_name="Burch"),
    Player("Ash", 2600),
    Player("Dogwood", still_playing=True),
)
_READING = Tournament("Autumn Swiss", _FIELD, (Game(1, 0, 1), Game(1, 2, 3, Result.DRAW)), 3, Format.SWISS)
_VALUES = {Fact.NAME: "Oak", Fact.FIDE_ID: "1", Fact.SEX: "f", Fact.BORN: 2001, Fact.K: 40}
_MATCH = Game(1, 0, 1, Result.WHITE_WINS, boards=(Game(1, 0, 1, Result.WHITE_WINS, board=1),))

_OF_A_SWISS = Decisions(
    name="Winter Swiss",
    date=datetime.date(2027, 1, 2),
    format=Format.SWISS,
    length=Length(5, overrules=True),
    rules=Rules("own", "ties are shared"),
    scoring=Scoring(3, 1),
    stake=Stake(2, qualifying=True),
    qualified=(_OTHER_ASH,),
    prizes=PrizeList((Category("Overall", (5000,)),)),
    know_players=False,
    details=tuple(Detail(_BIRCH, fact, _VALUES.get(fact, 2500), getattr(_FIELD[1], fact)) for fact in Fact),
    attendance=(Attendance(_OTHER_ASH, True, 1, 1),),
    complete_to=1,
    meetings=(Meeting(1, (_ASH, _BIRCH), (Game(1, 1, 0, Result.WHITE_WINS),), (Game(1, 0, 1),)),),
    byes=(ByeDecision(2, _ASH, 0.5),),
    ended=False,
    answers=(("bye", "0.5"),),
    merge_names=False,
    columns=(Columns(1, 2, (("White", 0), ("Black", 1), ("Result", 3))),),
)
_OF_OTHERS = Decisions(
    length=Length(4, guessed=True),
    match_games=(2, 4),
    later_legs=(Leg(Format.ROUND_ROBIN, 3, Speed.BLITZ),),
    begun_legs=1,
    groups=((Who("Ash"), "A"), (Who("Birch"), "B")),
    speed=Speed.RAPID,
    boards=4,
    game_points=Scoring(3, 1),
    details=(Detail(_ASH, Fact.RATING, 2000, None, member=True),),
    meetings=(Meeting(1, (Who("North"), Who("South")), (_MATCH,), members=(_ASH, _BIRCH)),),
    byes=(ByeDecision(2, Who("North"), None, 1.0),),
    winners=(Winner(2, _ASH, _BIRCH),),
    attendance=(Attendance(_BIRCH, True, 1, 1, annulled=True),),
)
_IN_DOUBT = Tournament(
    "Spring Masters",
    (*_FIELD[:2], Player("Cedar", withdrawn=True, annulled=True)),
    (Game(1, 0, 1, Result.DRAW), Game(2, 2, 0, Result.DRAW)),
    3,
    guesses=frozenset({Guess.ENDED}),
    adjustments=(Adjustment(1, 1, -1.0, 0.5),),
    doubts=(Doubt("bye", "What is a bye worth?", (Answer("1", "A point"),), "1", "One point.", True, (1,), 1, 1),),
    ended=True,
)
_SITUATION = Situation((0, 5), (False, True), True, (75, 1200), (5400, 5430))
_IN_PROGRESS = replace(_READING, games=(Game(1, 0, 1, evaluation=-600, ply=131, begun=True, situation=_SITUATION),))
_STRENGTHS = (Strength(_ASH, 2820), Strength(_OTHER_ASH, 2500))
_OPINIONS = (Opinion("Anna", _STRENGTHS),)

_IN_STAGES = Tournament(
    "Summer Cup",
    tuple(replace(player, group=group) for player, group in zip(_FIELD, "AABB", strict=True)),
    (),
    3,
    later_legs=(
        Leg(Format.ROUND_ROBIN, 1, Speed.BLITZ, Scoring(2, 1), continues=True),
        Leg(Format.KNOCKOUT, 1, Speed.RAPID, players=2, match_games=(4,), playoff=(Stage(Speed.ARMAGEDDON, 1),)),
    ),
)

_OF_MATCHES = replace(_READING, format=Format.ROUND_ROBIN).with_scoring(Scoring(2, 1, games=2, by_match=True))
_TIEBREAKS = """
    direct_encounter wins games_won games_with_black wins_with_black progressive progressive_cut1 progressive_cut2
    progressive_median1 progressive_median2 rounds_elected standard_points pairing_number pairing_number_reversed
    buchholz buchholz_cut1 buchholz_cut2 buchholz_median1 buchholz_median2 opponents_buchholz
    opponents_fore_buchholz fore_buchholz fore_buchholz_cut1 fore_buchholz_cut2 fore_buchholz_median1
    fore_buchholz_median2 sonneborn_berger sonneborn_berger_cut1 sonneborn_berger_cut2 sonneborn_berger_median1
    sonneborn_berger_median2 koya koya_plus1 koya_plus2 koya_minus1 koya_minus2 aro aro_cut1 aro_cut2 aro_median1
    aro_median2 performance perfect_performance opponents_performance opponents_perfect_performance rating
    rating_reversed game_points olympiad_sonneborn_berger opponents_match_points_cut1 opponents_game_points
    beaten_game_points board_count top_boards bottom_board_elimination game_point_buchholz game_point_buchholz_cut1
    game_point_buchholz_cut2 game_point_buchholz_median1 game_point_buchholz_median2 emgsb emgsb_cut1 emgsb_cut2
    egmsb egmsb_cut1 egmsb_cut2 eggsb eggsb_cut1 eggsb_cut2 game_point_encounter extended_encounter edebt edebb edet
    edeb schedule_strength
"""
_EVERY_TIEBREAK = Rules(
    "own",
    "every tie-break",
    tuple(map(Tiebreak, _TIEBREAKS.split())),
    forfeits_count_in=(Tiebreak.EDET, Tiebreak.BUCHHOLZ),
)

CONTENTS = {
    "mini-matches": Scenario.of_event(Event(_OF_MATCHES)),
    "stages": Scenario.of_event(Event(_IN_STAGES)),
    "strengths": replace(Scenario.of_event(Event(_READING)), strengths=_STRENGTHS[1:], opinions=_OPINIONS),
    "opinions": Broadcast("AbCd1234", opinions=_OPINIONS),
    "in-progress": Scenario.of_event(Event(_IN_PROGRESS)),
    "tie-breaks": Scenario(replace(LEAGUE, rules=_EVERY_TIEBREAK)),
    "decided": Scenario.of_event(Event(_READING, _OF_A_SWISS)),
    "mixed-in": Scenario.of_event(Event(_READING, replace(_OF_A_SWISS, mixed_in=True))),
    "in-doubt": Scenario.of_event(Event(_IN_DOUBT)),
    "broadcast": Broadcast("AbCd1234", decisions=_OF_OTHERS),
}

SHOW = Show("Sixty-Four ½", "#123456", "https://example.org")
CUP = Tournament(
    "Winter Cup",
    (Player("Åsh, Ada", 2750), Player("Birch, Ben", 2730), Player("Cedar, Cy", 2710), Player("Dogwood, Di", 2690)),
    (
        Game(1, 0, 3, Result.WHITE_WINS),
        Game(1, 1, 2, Result.DRAW),
        Game(2, 3, 2),
        Game(2, 0, 1),
        Game(3, 1, 3),
        Game(3, 2, 0),
    ),
    3,
)
LISTENERS_TOKEN = "6be89eca00ed0ca19c51642d.0e4d80073cf84269364024295ca53109"  # Zoë's, for her picks in the cup.
# The texts that only the database holds, each with every field in use.
FORMS = {
    name: json.dumps(form) for name, form in json.loads((FOLDER / "forms-3.json").read_text(encoding="utf-8")).items()
}
