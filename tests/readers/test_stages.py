"""Files and sections that are the stages of one event."""

import datetime
import io
import re
import zipfile
from dataclasses import replace
from functools import partial

import pytest

from core.errors import ChoiceNeeded, EarlierFilesNeeded
from core.readers import Options
from core.readers.assembly.checks import summary
from core.readers.load import as_update, read_event
from core.sources import Source
from core.tournament import Format, Guess, Kind, Leg, Result, Scoring, Speed, answers, edits, preset
from core.tournament.doubts import AnswerNeeded
from core.tournament.group_edits import with_groups
from core.tournament.leg_edits import with_later_legs
from core.tournament.live_boards import positions_in
from core.tournament.stored_event import dump_event, load_event

from .staged import BLITZ, DRAW, NAMES, RAPID, all_play_all, game, last_four, read

TEN = range(10)
CLUB_RAPID = all_play_all("Club Rapid", 1, seed=1)
CLUB_BLITZ = all_play_all("Club Blitz", 3, cycles=2, seed=2)
TOUR_RAPID = all_play_all("Saint Louis Rapid", 1, TEN)
TOUR_BLITZ = all_play_all("Saint Louis Blitz", 3, TEN, 2)
LEAGUE = all_play_all("Cup (League)", 1)
FINALS = last_four("Cup (Finals)", 3)
PLANNED_BLITZ = Leg(Format.ROUND_ROBIN, 10, Speed.BLITZ)


def tournament(*files, **options):
    return read(*files, **options).event.tournament


def shape(event):
    return [(str(leg.speed), leg.rounds, leg.scoring.win) for leg in event.legs]


def scores(event):
    return dict(sorted(zip((player.name for player in event.players), event.scores, strict=True)))


def results(event):
    return sum(not game.pending for game in event.games)


def test_sections_that_share_their_players_are_asked_about():
    with pytest.raises(AnswerNeeded, match="stages of one event") as asked:
        read(CLUB_RAPID, CLUB_BLITZ)
    assert asked.value.doubt.answer_ids == ["carried", "rapid-double", "separate"]


@pytest.mark.parametrize(("answer", "win"), [("carried", 1), ("rapid-double", 2)])
def test_the_answer_says_how_the_points_carry_on(answer, win):
    event = tournament(CLUB_BLITZ, CLUB_RAPID, answer=answer)
    rapid, blitz = scores(tournament(CLUB_RAPID)), scores(tournament(CLUB_BLITZ))
    assert scores(event) == {name: win * rapid[name] + blitz[name] for name in rapid}
    assert (event.name, shape(event), event.doubts) == ("Club", [("rapid", 5, win), ("blitz", 10, 1)], ())


def test_separate_events_are_chosen_from():
    with pytest.raises(ChoiceNeeded) as choice:
        read(CLUB_RAPID, CLUB_BLITZ, answer="separate")
    assert choice.value.choices == ("Club Rapid", "Club Blitz")


@pytest.mark.parametrize("name", ["Rapid", "Blitz"])
def test_one_stage_can_be_picked_alone(name):
    event = tournament(TOUR_RAPID, TOUR_BLITZ, event=name)
    assert (event.name, event.later_legs, event.rules.scoring) == (f"Saint Louis {name}", (), Scoring())


@pytest.mark.parametrize("other", [all_play_all("Club Blitz", 20), all_play_all("Club Blitz", 3, range(4, 10))])
def test_another_month_or_field_is_another_event(other):
    with pytest.raises(ChoiceNeeded):
        read(CLUB_RAPID, other)


def test_the_tours_next_event_is_no_stage_of_the_last():
    with pytest.raises(ChoiceNeeded) as choice:
        read(TOUR_RAPID, TOUR_BLITZ, all_play_all("Sinquefield Cup", 6, TEN))
    assert choice.value.choices == ("Saint Louis", "Saint Louis Rapid", "Saint Louis Blitz", "Sinquefield Cup")


def test_a_stand_in_for_the_blitz_is_refused_by_name():
    with pytest.raises(ChoiceNeeded, match="has Kapok, Kim, and the stage before does not"):
        read(TOUR_RAPID, "".join(TOUR_BLITZ).replace("Juniper, Jo", "Kapok, Kim"))


def test_stages_are_found_among_other_events():
    files = (TOUR_RAPID, all_play_all("Winter Cup", 25), TOUR_BLITZ)
    with pytest.raises(ChoiceNeeded, match="Saint Louis, Saint Louis Rapid"):
        read(*files)
    assert tournament(*files, event="louis").rounds == 27


@pytest.mark.parametrize(
    ("name", "year", "is_known"),
    [
        ("Superbet Rapid & Blitz Poland | {}", 2024, True),
        ("SuperUnited Croatia {}", 2023, True),
        ("GCT {} YourNextMove", 2018, True),
        ("Paris {}", 2017, True),
        ("Côte d'Ivoire {}", 2019, True),
        ("Tata Steel India {}", 2019, True),
        ("Tata Steel India {}", 2022, False),
        ("Poland ch {}", 2024, False),
    ],
)
def test_the_tours_events_are_known_by_name_and_year(name, year, is_known):
    text = "".join(TOUR_RAPID).replace("Saint Louis Rapid", name.format("Rapid")).replace("2024", str(year))
    assert shape(tournament(text))[1:] == [("blitz", 18, 1)] * is_known


def test_a_classical_event_of_the_same_name_has_one_stage():
    assert not tournament(all_play_all("Superbet Chess Classic", 1, TEN)).later_legs


def zipped(*files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number, games in enumerate(files):
            archive.writestr(f"{number}.pgn", "".join(games))
    return Source("both.zip", content.getvalue())


def test_a_known_event_is_the_same_in_either_order_in_a_zip_and_concatenated():
    event = tournament(TOUR_RAPID, TOUR_BLITZ)
    assert (scores(event)["Ash, Ada"], event.ended, event.doubts) == (36, True, ())
    assert tournament(TOUR_BLITZ + TOUR_RAPID) == event
    assert read_event([zipped(TOUR_BLITZ, TOUR_RAPID)], Options()).event.tournament == event
    assert summary(event) == (
        "A rapid round robin at 2 points a win, then a double blitz round robin: 10 players, 135 games played."
    )


@pytest.mark.parametrize("file", [CLUB_RAPID[:3], CLUB_RAPID, "".join(f"{name} 2700\n" for name in NAMES[:6])])
def test_the_preset_adds_the_blitz_as_a_stage_to_come(file):
    sources = [Source("club.txt", "".join(file).encode())]
    event = read_event(sources, Options(rules="grand-chess-tour")).event.tournament
    assert (shape(event), len(event.games), event.ended) == ([("rapid", 5, 2), ("blitz", 10, 1)], 45, False)


def test_the_preset_can_be_chosen_later():
    event = read(all_play_all("Club", 1)).event.edited(partial(edits.with_preset, rules=preset("grand-chess-tour")))
    assert shape(load_event(dump_event(event)).tournament) == [("rapid", 5, 2), ("blitz", 10, 1)]


def test_the_preset_refuses_a_blitz_without_its_rapid():
    with pytest.raises(EarlierFilesNeeded, match="only the blitz"):
        read(CLUB_BLITZ, rules="grand-chess-tour")


@pytest.mark.parametrize("games", [1, 5, 45])
@pytest.mark.parametrize("first", [1, 10])
@pytest.mark.parametrize("clocks", [(RAPID, BLITZ), (None, None)])
def test_a_known_event_merged_under_one_name_has_its_rounds_left(games, first, clocks):
    name = "Saint Louis Rapid & Blitz"
    blitz = all_play_all(name, 3, TEN, 2, first, clock=clocks[1])[:games]
    event = tournament(all_play_all(name, 1, TEN, clock=clocks[0]) + blitz)
    assert (event.name, shape(event)) == (name, [("rapid", 9, 2), ("blitz", 18, 1)])
    assert (results(event), len(event.games), event.ended) == (45 + games, 135, False)


@pytest.mark.parametrize(
    "file",
    [
        all_play_all("Club", 1, clock=RAPID) + all_play_all("Club", 3, first=6, clock=BLITZ),
        all_play_all("Club", None, clock=RAPID) + all_play_all("Club", None, clock=BLITZ),
        all_play_all("Club Rapid & Blitz: Rapid", 1) + all_play_all("Club Rapid & Blitz: Blitz", 3, first=6),
    ],
)
def test_two_speeds_in_one_section_are_stages_and_nobody_has_won(file):
    event = tournament(file, answer="carried")
    assert (shape(event), event.ended) == ([("rapid", 5, 1), ("blitz", 10, 1)], False)


def test_two_speeds_under_one_name_are_assumed_to_add_up_and_block_verdicts():
    (doubt,) = tournament(all_play_all("Club", 1, clock=RAPID) + all_play_all("Club", 3, clock=BLITZ)).doubts
    assert (doubt.id, doubt.assumed, doubt.blocks_verdicts) == ("stages", "carried", True)


def test_a_faster_playoff_is_no_stage():
    level = [each.replace("1-0", "1/2-1/2").replace("0-1", "1/2-1/2") for each in all_play_all("Club", 1, clock=RAPID)]
    playoff = [game("Club", 3, 6, 0, 1, "1-0", BLITZ), game("Club", 3, 7, 1, 0, "0-1", BLITZ)]
    event = tournament(level + playoff)
    assert (event.later_legs, event.games[-1].kind) == ((), Kind.PLAYOFF)


@pytest.mark.parametrize(("best", "rating"), [(2800, None), (2900, 2900)])
def test_a_later_stages_ratings_are_its_speeds_only_if_they_differ(best, rating):
    event = tournament(TOUR_RAPID, all_play_all("Saint Louis Blitz", 3, TEN, 2, best=best))
    (ash,) = (player for player in event.players if player.name == "Ash, Ada")
    assert (ash.rating, ash.blitz) == (2800, rating)


@pytest.mark.parametrize("games", range(1, 7))
def test_a_knockout_among_the_best_is_the_closing_stage_after_any_game(games):
    event = tournament(FINALS[:games], LEAGUE)
    assert (event.name, len(event.players), event.rounds, event.closing_knockout.players) == ("Cup", 6, 7, 4)
    assert (results(event), event.ended) == (15 + games, games == 6)
    assert not any(doubt.blocks_verdicts for doubt in event.doubts)


def test_a_first_match_that_fits_two_brackets_is_asked_about():
    level = [each.replace("1-0", DRAW).replace("0-1", DRAW) if "Ash" not in each else each for each in LEAGUE]
    event = tournament(level, FINALS[:1])
    assert (event.closing_knockout.players, event.doubts[0].answer_ids) == (4, ["2", "4"])


def test_a_knockouts_later_round_alone_needs_the_earlier_files():
    with pytest.raises(EarlierFilesNeeded, match="first matches"):
        read(FINALS[4:], earlier=read(LEAGUE, FINALS[:4]).event)


def test_a_knockout_in_later_rounds_of_one_file_is_the_closing_stage():
    merged = tournament(all_play_all("Cup", 1) + last_four("Cup", 3, first=6))
    assert (merged.name, merged.games) == ("Cup", tournament(LEAGUE, FINALS).games)


GROUPS = [all_play_all(f"Cup, Group {name}", 1, range(first, 8, 2)) for first, name in enumerate("AB")]


@pytest.mark.parametrize("is_merged", [False, True])
def test_sections_that_feed_one_knockout_are_groups(is_merged):
    files = [*GROUPS, last_four("Cup, Finals", 3, first=4)]
    if is_merged:
        files = [re.sub(", (Group .|Finals)", "", "".join(map("".join, files)))]
    event = tournament(*files)
    groups = {player.name: player.group for player in event.players}
    assert [groups[name] for name in NAMES[:8]] == list("ABABABAB")
    assert (event.name, event.rounds, len(event.games)) == ("Cup", 5, 18)


def test_each_groups_file_updates_an_event_that_the_host_put_in_groups():
    entry_list = Source("list.txt", "".join(f"{name} 2700\n" for name in NAMES[:8]).encode())
    event = read_event([entry_list], Options(date=datetime.date(2024, 6, 1))).event
    knockout = Leg(Format.KNOCKOUT, 2, Speed.CLASSICAL, players=4, playoff=preset("world-cup").playoff)
    event = event.edited(lambda own: with_groups(with_later_legs(own, [knockout]), list("ABABABAB")))
    for file in (GROUPS[0][:2], GROUPS[1], GROUPS[0], last_four("Cup, Finals", 3)):
        loaded = read(file, earlier=event)
        event = loaded.event
        assert loaded.alone and not loaded.conflicts
    assert (event.tournament.rounds, results(event.tournament), len(event.tournament.games)) == (5, 18, 18)


def test_doubts_guesses_and_live_boards_survive_the_join():
    rapid = [game("Club Rapid", 1, 1, 0, 5, "1-0").replace(" 1-0", "1. e4 e5 0-1"), *CLUB_RAPID[1:]]
    blitz = [*CLUB_BLITZ[:3], game("Club Blitz", 3, 2, 5, 3, "*", moves="1. d4 d5")]
    loaded = read(rapid, blitz, answer="carried")
    event = loaded.event.tournament
    assert [doubt.id[:7] for doubt in event.doubts] == ["result-"] and Guess.LENGTH in event.guesses
    (place,) = positions_in(loaded.event, loaded.boards)
    assert event.games[place[0]].round == 7


@pytest.mark.parametrize(("answer", "rounds"), [("5", [5, 5]), ("15", [5, 15]), ("yes", [5, 10])])
def test_the_question_of_length_is_about_the_stage_under_way(answer, rounds):
    event = read(CLUB_RAPID, CLUB_BLITZ[:6], answer="carried").event
    event = event.edited(partial(answers.answered, question="length", answer=answer))
    assert [leg.rounds for leg in event.tournament.legs] == rounds and Guess.LENGTH not in event.tournament.guesses


def test_the_question_of_format_is_about_the_stage_under_way():
    event = read(CLUB_RAPID, CLUB_BLITZ[:3], answer="carried").event
    event = replace(event, reading=event.reading.with_guesses(Guess.FORMAT))
    event = event.edited(partial(answers.answered, question="format", answer="swiss"))
    assert [leg.format for leg in event.tournament.legs] == [Format.ROUND_ROBIN, Format.SWISS]


def test_an_old_event_that_went_on_grows_in_its_last_stage():
    event = read(CLUB_RAPID, CLUB_BLITZ, answer="carried").event
    assert event.tournament.ended
    longer = event.edited(partial(answers.answered, question="ended", answer="no")).tournament
    assert ([leg.rounds for leg in longer.legs], longer.ended) == ([5, 15], False)


def hosts_event(leg=PLANNED_BLITZ, file=CLUB_RAPID):
    """A first stage that the host has renamed, counted double and given a later stage."""

    def decide(event):
        return with_later_legs(edits.with_name(event.with_scoring(Scoring(2, 1)), "Our Day"), [leg])

    return read(file).event.edited(decide)


NUMBERED_ON = all_play_all("Club Blitz", 3, cycles=2, first=6, seed=2)


@pytest.mark.parametrize(
    "loads",
    [
        [[CLUB_BLITZ]],
        [[CLUB_BLITZ[:1]], [CLUB_BLITZ[:3]], [CLUB_BLITZ[:15]], [CLUB_BLITZ]],
        [[CLUB_BLITZ[:15]], [CLUB_BLITZ[15:]]],
        [[NUMBERED_ON[:6]], [NUMBERED_ON[:18]], [NUMBERED_ON[:21]], [NUMBERED_ON[21:]]],
        [[NUMBERED_ON]],
        [[CLUB_RAPID, CLUB_BLITZ[:3]], [CLUB_RAPID + CLUB_BLITZ]],
        [[CLUB_BLITZ], [CLUB_RAPID]],
    ],
)
def test_each_later_file_updates_the_event_and_keeps_its_decisions(loads):
    event = hosts_event()
    for files in loads:
        loaded = read(*files, earlier=event)
        event = load_event(dump_event(loaded.event))
        assert loaded.alone and not loaded.conflicts
        assert (event.tournament.name, shape(event.tournament)) == ("Our Day", [("rapid", 5, 2), ("blitz", 10, 1)])
        assert len(event.tournament.games) == 45
    assert scores(event.tournament) == scores(tournament(CLUB_RAPID, CLUB_BLITZ, answer="rapid-double"))


def test_a_stage_that_is_numbered_on_starts_at_round_one_when_picked_alone():
    assert tournament(CLUB_RAPID, NUMBERED_ON[:6], event="Blitz").last_round == 2


def test_a_later_file_of_the_first_stage_keeps_the_stage_to_come():
    earlier = read(CLUB_RAPID[:6], rules="grand-chess-tour").event
    event = tournament(CLUB_RAPID, earlier=earlier)
    assert (shape(event), results(event), event.ended) == ([("rapid", 5, 2), ("blitz", 10, 1)], 15, False)


def test_a_stage_that_begins_otherwise_than_the_host_said_is_a_conflict():
    loaded = read(CLUB_BLITZ, earlier=hosts_event(replace(PLANNED_BLITZ, rounds=5)))
    assert shape(loaded.event.tournament)[1] == ("blitz", 10, 1)
    assert [conflict.sentence for conflict in loaded.conflicts] == [
        "The new file has stage 2 as a blitz round robin of 10 rounds, and you had a blitz round robin of 5 rounds."
    ]


def test_a_result_that_the_host_entered_in_the_next_stage_gives_way_to_its_file():
    event = read(CLUB_BLITZ[:3], earlier=hosts_event()).event
    truth = tournament(CLUB_BLITZ[:6], earlier=event)
    real = next(game for game in truth.games if game.round == 7)
    wrong = replace(real, result=Result.DRAW if real.winner is not None else Result.WHITE_WINS)
    loaded = read(CLUB_BLITZ[:6], earlier=event.edited(partial(edits.with_game, game=wrong)))
    assert scores(loaded.event.tournament) == scores(truth) and "in round 7" in loaded.conflicts[0].sentence


@pytest.mark.parametrize("is_planned", [False, True])
def test_a_knockouts_file_alone_closes_the_event_game_by_game(is_planned):
    knockout = Leg(Format.KNOCKOUT, 2, Speed.CLASSICAL, players=4, playoff=preset("world-cup").playoff)
    event = hosts_event(knockout, LEAGUE) if is_planned else read(LEAGUE).event
    for games in range(1, 7):
        loaded = read(FINALS[:games], earlier=event)
        event = loaded.event
        assert (results(event.tournament), event.tournament.closing_knockout.players) == (15 + games, 4)
        assert not loaded.conflicts


def test_another_answer_reads_the_same_event_otherwise():
    files = (all_play_all("Club", 1, clock=RAPID) + all_play_all("Club", 3, clock=BLITZ),)
    event = as_update(read(*files).event, read(*files, answer="rapid-double")).event.tournament
    assert (shape(event)[0], event.doubts) == (("rapid", 5, 2), ())


def test_a_stage_picked_alone_and_next_years_event_are_no_updates():
    earlier = read(TOUR_RAPID, TOUR_BLITZ).event
    assert not read(TOUR_RAPID, TOUR_BLITZ, earlier=earlier, event="Blitz").alone
    assert not read("".join(TOUR_BLITZ).replace("2024", "2025"), earlier=earlier).alone
    assert not read("".join(TOUR_RAPID).replace("2024", "2025"), earlier=earlier).alone


def test_a_length_that_is_given_is_the_first_stages():
    event = read(CLUB_RAPID, rules="grand-chess-tour", rounds=10).event
    assert ([leg.rounds for leg in event.tournament.legs], event.decisions.length.rounds) == ([10, 10], 10)


def real(corpus, *names):
    return [Source.from_path(corpus / "data" / name) for name in names]


def test_zagreb_2022_has_its_published_totals(corpus):
    files = real(corpus, "stages/zagreb_2022_blitz.pgn", "stages/zagreb_2022_rapid.pgn")
    totals = scores(read_event(files, Options()).event.tournament)
    best = {name.split(",")[0]: score for name, score in totals.items() if score >= 21}
    assert best == {"Carlsen": 22.5, "Firouzja": 22, "Vachier Lagrave": 22, "Nepomniachtchi": 21, "So": 21}


def test_jerusalem_2025_is_one_event_of_twelve(corpus):
    files = real(corpus, "stages/jerusalem_2025_round_robin.pgn", "awkward/jerusalem_2025_knockout.pgn")
    event = read_event(files, Options()).event.tournament
    assert (event.name, len(event.players), event.closing_knockout.players) == ("Jerusalem Masters", 12, 4)


@pytest.mark.parametrize(
    ("name", "answer", "stages"),
    [
        ("Cup (Round Robin)", "4", [(5, 1), (2, 1)]),
        ("Cup - RR", "4", [(5, 1), (2, 1)]),
        ("Tour Final RR 2024", "4", [(5, 1), (2, 1)]),
        ("Cup Preliminaries", "2", [(5, 1), (1, 1)]),
        ("Cup Group Stage", "no", [(5, 1)]),
        ("Cup Rapid & Blitz", "rapid-double", [(5, 2), (10, 1)]),
        ("Cup Rapid & Blitz", "carried", [(5, 1), (10, 1)]),
    ],
)
def test_a_table_that_is_named_as_a_stage_has_no_winner_until_the_host_says_what_follows(name, answer, stages):
    games = all_play_all(name, 1)
    event = read(games[:12]).event
    assert [doubt.id for doubt in event.tournament.doubts if doubt.blocks_verdicts] == ["next-stage"]
    event = event.edited(partial(answers.answered, question="next-stage", answer=answer))
    later = read(games, earlier=event).event.tournament
    assert [(leg.rounds, leg.scoring.win) for leg in later.legs] == stages and not later.doubts


def test_the_knockouts_file_settles_what_follows_and_a_plain_round_robin_is_not_asked():
    event = read(FINALS, earlier=read(all_play_all("Cup (Round Robin)", 1)).event).event.tournament
    assert event.closing_knockout and "next-stage" not in [doubt.id for doubt in event.doubts]
    assert not tournament(all_play_all("Spring Round Robin", 1)).doubts


@pytest.mark.parametrize("games", [1, 2])
def test_the_blitzs_first_games_under_the_rapids_name_are_not_its_first_round_again(games):
    blitz = all_play_all("Cup", 3, cycles=2, seed=2, clock=BLITZ)
    event = tournament(all_play_all("Cup", 1, seed=1, clock=RAPID), blitz[:games])
    assert [leg.speed for leg in event.legs] == [Speed.RAPID, Speed.BLITZ]
    assert sum(not game.pending for game in event.games) == 15 + games


def test_a_match_for_third_place_does_not_end_an_event_that_lacks_its_final():
    third = [game("Cup (Finals)", 3, "2.1", 2, 3, "1-0"), game("Cup (Finals)", 3, "2.2", 3, 2, DRAW)]
    assert not tournament(LEAGUE, FINALS[:4] + third).ended


@pytest.mark.parametrize(("clock", "speed"), [(None, Speed.RAPID), ("5400+30", Speed.CLASSICAL)])
def test_five_rounds_a_day_are_rapid_unless_a_clock_says_otherwise(clock, speed):
    assert tournament(all_play_all("Cup", 1, TEN, clock=clock)).speed is speed


@pytest.mark.parametrize("rounds", [("1.1", "1.2"), ("2.1", "2.2"), ("1", "2")])
def test_a_final_under_a_name_of_its_own_closes_the_knockout(rounds):
    final = [game("Cup Final", 3, rounds[0], 0, 1, DRAW), game("Cup Final", 3, rounds[1], 1, 0, "1-0")]
    event = tournament(final, LEAGUE, last_four("Cup Semifinals", 3)[:4])
    assert event.ended and [game.round for game in event.games[-6:]] == [6, 6, 6, 6, 7, 7]


def as_csv(name, games):
    rows = [re.search(r'Round "(.*?)".*Result "(.*?)".*White "(.*?)".*Black "(.*?)"', one, re.S) for one in games]
    lines = ["Round,Result,White,Black", *(",".join(f'"{cell}"' for cell in row.groups()) for row in rows)]
    return Source(name, "\n".join(lines).encode())


@pytest.mark.parametrize("names", [("blitz.csv", "rapid.csv"), ("b.csv", "a.csv")])
def test_tables_without_a_name_or_dates_keep_their_rapid_and_blitz_apart(names):
    files = list(map(as_csv, names, (CLUB_BLITZ, CLUB_RAPID)))
    event = read_event(files, Options(rules="grand-chess-tour")).event.tournament
    assert scores(event) == scores(tournament(CLUB_RAPID, CLUB_BLITZ, answer="rapid-double"))


@pytest.mark.parametrize("day", [1, None])
def test_a_rapid_and_blitz_without_clocks_is_updated_by_its_blitz_and_by_one_file_of_both(day):
    rapid, blitz = all_play_all("Cup", day, seed=1), all_play_all("Cup", day and 3, cycles=2, seed=2)
    event = read(rapid, rules="grand-chess-tour").event
    for file, played in ((blitz[:3], 18), (rapid + blitz[:21], 36), (blitz, 45)):
        event = read(file, earlier=event).event
        assert sum(not game.pending for game in event.tournament.games) == played


def test_a_knockout_follows_a_crosstable_without_rounds():
    cells = [";".join("*" if one == other else "01"[one < other] for other in range(6)) for one in range(6)]
    rows = ["No;Name;1;2;3;4;5;6", *(f"{seat + 1};{NAMES[seat]};{row}" for seat, row in enumerate(cells))]
    files = [Source("league.csv", "\n".join(rows).encode()), Source("finals.pgn", "".join(FINALS).encode())]
    assert read_event(files, Options()).event.tournament.closing_knockout.players == 4


def test_the_knockout_is_no_larger_for_the_place_of_a_withdrawn_player():
    league = all_play_all("Cup (League)", 1, range(8))
    without_ash = league[:20] + [one for one in league[20:] if NAMES[0] not in one]
    assert tournament(without_ash, last_four("Cup (Finals)", 3, seeds=(1, 2, 3, 4))[:2]).closing_knockout.players == 4
