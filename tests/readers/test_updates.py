"""A later file replaces the reading and keeps the decisions. Newer facts beat older decisions, by name."""

import datetime
import re
from dataclasses import replace

import pytest

from core.errors import ChoiceNeeded, EarlierFilesNeeded, InputError
from core.readers import Options
from core.readers.draft import ColumnMap, TableKey
from core.readers.load import read_event
from core.readers.same_event import is_same_event
from core.readers.updates import updated
from core.sources import Source
from core.story import guesses
from core.tournament import (
    Bye,
    Format,
    Game,
    Guess,
    Kind,
    Player,
    Result,
    Scoring,
    Stake,
    attendance,
    dumps,
    edits,
    preset,
    teams,
)
from core.tournament.event import Event
from core.tournament.prize_list import Category, PrizeList
from core.tournament.schedule import with_schedule
from core.tournament.stored_event import dump_event, load_event
from scripts.swiss_samples import made_up_swiss
from tests.helpers import NAMES, games, pgn, read, round_robin, scores
from tests.publishing.samples import FOLDER
from tests.teams import league

SWISS = replace(made_up_swiss(8, 5, 5, seed=7), players=round_robin(8).players)
PRIZES = PrizeList((Category("Overall", (5000,)),))


def up_to(round, event=SWISS, without=(), **tags):
    """The file after that round. `without` has the round and a player of each game that it lacks."""
    listed = [game for game in event.games if not any(game.round == r and seat in game.pair for r, seat in without)]
    return pgn(replace(event, games=tuple(listed)), upto=round, **tags)


def only(round, event=SWISS, **tags):
    return pgn(replace(event, games=tuple(game for game in event.games if game.round == round)), **tags)


def load(text, earlier=None, **options):
    """By way of its stored form, as after a restart."""
    earlier = earlier and load_event(dump_event(earlier))
    return read_event([Source("next.txt", text.encode())], Options(teams=True, **options), earlier)


def seat(event, name):
    return next(seat for seat, player in enumerate(event.players) if name in player.name)


def rated(event, name, rating):
    return event.with_players({seat(event, name): replace(event.players[seat(event, name)], rating=rating)})


def decided(event):
    event = edits.with_scoring(edits.with_rules(edits.with_length(event, 6), preset("grand-swiss")), Scoring(3, 1))
    event = edits.with_stake(edits.with_name(event, "Winter Cup"), Stake(2, qualifying=True), [seat(event, "Elm")])
    event = rated(edits.with_player_name(event, seat(event, "Ash"), "Oak, Olga"), "Birch", 2100)
    return replace(event, prizes=PRIZES, date=datetime.date(2027, 1, 2), know_players=False)


def assert_decided(event):
    assert (event.name, event.rounds, event.rules.name) == ("Winter Cup", 6, "grand-swiss")
    assert (event.stake, event.rules.scoring, event.prizes) == (Stake(2, qualifying=True), Scoring(3, 1), PRIZES)
    assert [player.name for player in event.players if player.qualified] == ["Elm, Eve"]
    assert event.players[seat(event, "Birch")].rating == 2100
    assert "Oak, Olga" in scores(event) and len(event.players) == 8
    assert not event.know_players and not event.guesses


def sentences(loaded):
    return [conflict.sentence for conflict in loaded.conflicts]


def respelt(text):
    return re.sub(r'"(\w+), (\w+)"', r'"\2 \1"', text).replace("Ada Ash", "A. Asche").replace("Eve Elm", "Elm, Eve")


@pytest.mark.parametrize("file", [up_to, only, lambda round: respelt(up_to(round, Event=f"Round {round}"))])
def test_every_decision_outlasts_every_later_file(file):
    event = load(up_to(2)).event.edited(decided)
    for round in (3, 4, 5):
        loaded = load(file(round), event)
        event = loaded.event
        assert_decided(event.tournament)
        assert (event.tournament.last_round, loaded.conflicts) == (round, ())
    assert sorted(event.tournament.scores) == sorted(SWISS.with_scoring(Scoring(3, 1)).scores)
    assert event.reading.rules.scoring == Scoring()


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_event_saved_with_its_decisions_mixed_in_keeps_them(version):
    saved = dumps(decided(read(up_to(2)).tournament)).replace('"kibitz":3', f'"kibitz":{max(version, 2)}')
    if version == 1:  # It had the rules by name, and no question, prizes or guesses.
        saved = re.sub(r'"rules":\{.*?\]\}', '"rules":"grand-swiss","scoring":[3.0,1.0,0.0,0.0]', saved, count=1)
        saved = saved.replace('"kibitz":2', '"kibitz":1')
    event = load(only(3), load_event(saved)).event
    for round in (4, 5):
        loaded = load(up_to(round), event)
        event = loaded.event
        assert_decided(event.tournament)
        assert not loaded.conflicts and not event.decisions.meetings


def test_a_saved_result_that_the_next_file_lacks_stays_and_one_that_it_contradicts_is_named():
    saved = round_robin(6, played=3)
    later = round_robin(6, played=2)
    corrected = later.with_results({0: Result.BOTH_FORFEIT})
    update = updated(load_event(dumps(saved)), corrected)
    assert update.event.tournament.last_round == 3
    assert update.event.tournament.games[0].result is Result.BOTH_FORFEIT
    assert len(update.conflicts) == 1


DOWNLOADS = [path for path in sorted(FOLDER.glob("*.json")) if not path.name.startswith(("links", "forms"))]


@pytest.mark.parametrize("sample", DOWNLOADS, ids=lambda path: path.name)
def test_a_released_download_is_unchanged_by_a_file_that_says_the_same(sample):
    event = load_event(sample.read_text(encoding="utf-8"))
    update = updated(event, event.reading)
    assert (scores(update.event.tournament), update.conflicts) == (scores(event.tournament), ())
    after, before = update.event.tournament, event.tournament
    assert (after.rules, after.stake) == (before.rules, before.stake)


def with_result(event, round, name, result):
    place, game = next((i, g) for i, g in enumerate(event.games) if g.round == round and seat(event, name) in g.pair)
    return edits.with_game(event, replace(game, result=result), place)


def result_of(event, round, name):
    return next(game.result for game in event.games_of(seat(event, name)) if game.round == round)


def test_a_correction_stands_until_the_file_has_news_and_can_then_be_made_again():
    event = load(up_to(2)).event.edited(lambda event: with_result(event, 1, "Ash", Result.BOTH_FORFEIT))
    assert result_of(load(up_to(3), event).event.tournament, 1, "Ash") is Result.BOTH_FORFEIT

    loaded = load(up_to(3, with_result(SWISS, 1, "Ash", Result.HALF_TO_WHITE)), event)
    assert result_of(loaded.event.tournament, 1, "Ash") is Result.HALF_TO_WHITE
    (conflict,) = loaded.conflicts
    assert re.fullmatch(
        r"The new file has .*Ash.* in round 1 as ½-0, and you had a double forfeit\.", conflict.sentence
    )
    insisted = loaded.event.edited(conflict.insist)
    again = load(up_to(4, with_result(SWISS, 1, "Ash", Result.HALF_TO_WHITE)), insisted)
    assert (result_of(again.event.tournament, 1, "Ash"), again.conflicts) == (Result.BOTH_FORFEIT, ())


def test_games_entered_ahead_of_the_file_give_way_to_its_pairings():
    right, wrong = (game for game in SWISS.games if game.round == 3 and {0, 1} & set(game.pair))

    def enter(event):
        def seats(game):
            return [seat(event, NAMES[player]) for player in (game.white, game.black)]

        event = edits.with_game(event, Game(3, *seats(right), right.result))
        stranger = next(player for player in range(8) if player not in (*right.pair, *wrong.pair))
        return edits.with_game(event, Game(3, *seats(replace(wrong, black=stranger)), Result.DRAW))

    loaded = load(up_to(3), load(up_to(2)).event.edited(enter))
    assert scores(loaded.event.tournament) == scores(read(up_to(3)).tournament)
    assert ["leave no room" in sentence for sentence in sentences(loaded)] == [True]
    assert not loaded.event.decisions.meetings


ABSENT = next(game for game in SWISS.games if game.round == 3 and 0 in game.pair).pair


def absentees(event):
    return [seat(event, NAMES[player]) for player in ABSENT]


def lacking_a_game():
    return load(up_to(3, without=[(3, 0)]), format=Format.SWISS).event


def withdrew(event):
    for player in absentees(event):
        event = edits.with_withdrawal(event, player, True)
    return edits.confirmed(event, Guess.WITHDRAWALS)


def test_those_confirmed_as_withdrawn_are_back_when_a_file_shows_them_playing():
    event = lacking_a_game().edited(withdrew)
    loaded = load(up_to(4, without=[(3, 0)]), event)
    assert not any(player.withdrawn for player in loaded.event.tournament.players)
    assert "You marked Ash as withdrawn, but the new file has them playing in round 4." in sentences(loaded)
    assert len(loaded.conflicts) == 2


def test_a_withdrawal_that_the_next_file_bears_out_is_not_asked_about_again():
    event = lacking_a_game().edited(withdrew)
    others = [player for player in range(8) if player not in ABSENT]
    fourth = tuple(Game(4, *others[board : board + 2], Result.DRAW) for board in (0, 2, 4))
    six_play_on = replace(SWISS, games=tuple(game for game in SWISS.games if game.round < 4) + fourth)
    loaded = load(up_to(4, six_play_on, without=[(3, 0)]), event)
    assert sum(player.withdrawn for player in loaded.event.tournament.players) == 2
    assert Guess.WITHDRAWALS not in loaded.event.tournament.guesses and not loaded.conflicts


def test_those_who_are_still_playing_stay_in_the_forecast_and_their_game_stays_in_doubt():
    event = lacking_a_game().edited(lambda event: edits.confirmed(event, Guess.WITHDRAWALS))
    assert attendance.withdrawn(event.tournament) == set(absentees(event.tournament))
    assert not attendance.withdrawn(edits.with_still_playing(event.tournament, absentees(event.tournament)))

    staying = lacking_a_game().edited(lambda event: edits.with_still_playing(event, absentees(event)))
    assert any("games may be missing" in sentence for sentence in guesses.sentences(staying.tournament))
    back = load(up_to(4), staying)
    assert not back.conflicts and not back.event.decisions.attendance
    assert "You said that Ash is still playing" in " ".join(
        sentences(load(up_to(4, without=[(3, 0), (4, 0)]), staying))
    )


def test_a_length_gives_way_to_games_past_it_and_to_a_file_that_states_its_own():
    event = load(up_to(2)).event.edited(lambda event: edits.with_length(event, 3))
    passed = load(up_to(4), event)
    assert sentences(passed)[0].startswith("Your choice of 3 rounds does not fit the new file")
    assert Guess.LENGTH in passed.event.tournament.guesses

    stating = read(up_to(3), rounds=7, format=Format.SWISS).tournament
    update = updated(event, stating)
    assert (update.event.tournament.rounds, len(update.conflicts)) == (7, 1)
    assert updated(update.event.edited(update.conflicts[0].insist), stating).event.tournament.rounds == 3


def test_ratings_outlast_a_file_without_any_and_give_way_to_a_new_one():
    unrated = {"WhiteElo": "", "BlackElo": ""}
    assert all(player.rating for player in load(up_to(3, **unrated), load(up_to(2)).event).event.tournament.players)
    event = load(up_to(2, **unrated)).event.edited(lambda event: rated(event, "Birch", 2100))
    assert sentences(load(up_to(3), event)) == [
        "The new file gives 2730 as the rating of Birch, Ben, in place of your 2100."
    ]


def test_a_bye_gives_way_to_a_game():
    event = load(up_to(2)).event.edited(lambda event: edits.with_bye(event, 3, seat(event, "Ash"), 0.5))
    assert load(up_to(2), event).event.tournament.byes
    loaded = load(up_to(3), event)
    assert sentences(loaded) == ["You gave Ash a bye in round 3, but the new file has a game for them."]
    assert not loaded.event.tournament.byes


def test_a_named_winner_gives_way_to_the_playoffs_games():
    listed = games("1:0-3=W 1:1-2=W 2:3-2=D 2:0-1=D 3:1-3=W 3:2-0=B")
    tied = with_schedule(replace(round_robin(rules="tata-steel"), games=listed), Format.ROUND_ROBIN, 3)
    event = Event(tied).edited(lambda event: edits.with_playoff_winner(event, *edits.playoffs(event)[0], 0))
    assert updated(event, tied).event.tournament.rulings
    update = updated(event, replace(tied, games=listed + games("3:1-0=W 3:0-1=D", kind=Kind.PLAYOFF)))
    assert not update.event.tournament.rulings
    assert update.conflicts[0].sentence.endswith("by the games in the new file it is Birch.")


def test_an_older_file_is_named_as_that():
    assert (
        "This file is behind the last one: the event now has 4 results fewer."
        in load(up_to(2), load(up_to(3)).event).notices
    )


def test_the_section_is_not_asked_for_again_under_another_name():
    women = replace(round_robin(4, played=2), players=made_up_swiss(4, 1, 0).players)
    event = load(up_to(2, Event="Open") + pgn(women, Event="Women"), event="Open").event
    loaded = load(pgn(women, Event="B") + up_to(3, Event="A"), event)
    assert (loaded.section, loaded.sections, loaded.event.tournament.last_round) == ("A", ("B", "A"), 3)
    with pytest.raises(ChoiceNeeded):
        load(pgn(women, Event="B") + pgn(round_robin(10, played=1), Event="C"), event)


def test_how_a_file_was_read_holds_for_the_next():
    def table(round):
        rows = [f"{NAMES[game.black][:3]};x;{NAMES[game.white][:3]};{game.result};{game.round}" for game in SWISS.games]
        return "\n".join(["p;q;r;s;t", *rows[: 4 * round]])

    columns = ColumnMap(TableKey("next.txt", 0), 1, (("Black", 0), ("White", 2), ("Result", 3), ("Round", 4)))
    event = load(table(2), column_maps=(columns,)).event
    later = read_event([Source("other.csv", table(3).encode())], Options(), event).event.tournament
    assert sorted(later.scores) == sorted(SWISS.after_round(3).scores)

    apart = load(up_to(2).replace("Ash, Ada", "Ada Ash", 1), merge_names=False).event
    assert len(load(up_to(3).replace("Ash, Ada", "Ada Ash", 1), apart).event.tournament.players) == 9


def test_a_team_event_that_was_read_as_individuals_is_so_again():
    def file(played):
        event = league(played=played)
        people = event.squads.members
        rows = [
            f"{board.round},{people[board.white].name[:-4]},{people[board.black].name[:-4]},{board.result},"
            f"{event.labels[event.squads.team_of[board.white]]},{event.labels[event.squads.team_of[board.black]]}"
            for match in event.games
            for board in match.boards
            if not board.pending
        ]
        return "\n".join(["Round,White,Black,Result,WhiteTeam,BlackTeam", *rows])

    event = read_event([Source.from_text(file(2))], Options(teams=False)).event
    loaded = load(file(3), event)
    assert loaded.alone and loaded.event.tournament.squads is None


@pytest.mark.parametrize(
    "other",
    [
        round_robin(8, played=4, seed=1),  # The blitz: one field, the same pairings, other results.
        replace(round_robin(8, played=4), players=made_up_swiss(8, 1, 0).players),  # Another section.
        replace(round_robin(8, played=4), date=datetime.date(2027, 1, 1)),
        round_robin(4, played=1),
        read("\n".join(f"{name} 2500" for name in NAMES)).tournament,
        league(8, played=3),
    ],
    ids=["blitz", "section", "next year", "a few of them", "a list", "teams"],
)
def test_another_event_is_not_the_same(other):
    event = Event(replace(round_robin(8, played=3), date=datetime.date(2026, 1, 1)))
    assert is_same_event(event, round_robin(8, played=4))
    assert not is_same_event(event, other)


def test_a_list_of_players_leads_to_its_first_round():
    entries = load("\n".join(f"{name} 2500" for name in NAMES), today=datetime.date(2026, 1, 1)).event
    loaded = load(up_to(1, Date="2026.06.01"), entries.edited(lambda event: edits.with_name(event, "Winter Cup")))
    assert (loaded.event.tournament.name, loaded.event.tournament.last_round) == ("Winter Cup", 1)


def test_a_part_that_cannot_be_placed_asks_for_the_earlier_files():
    with pytest.raises(EarlierFilesNeeded, match="starts at round 4, and the event has no round 3"):
        load(only(4), load(up_to(2), format=Format.SWISS).event)
    over = load(pgn(round_robin(6, played=5)), rounds=5).event
    with pytest.raises(EarlierFilesNeeded, match="tie-breaks"):
        load(pgn(replace(round_robin(6, 2), games=games("6:0-1=W"))), over)


def test_a_saved_event_with_a_later_file_is_that_event_updated_and_with_another_is_refused():
    saved = dump_event(load(up_to(2)).event.edited(decided))
    assert_decided(read(up_to(3), saved).tournament)
    with pytest.raises(InputError, match="file2 is not a later file of “Winter Cup”"):
        read(saved, pgn(round_robin(10, played=2)))
    with_list = read(saved, "Cedar, Cy 1999\nElm, Eve 1888").tournament
    assert with_list.players[seat(with_list, "Cedar")].rating == 1999


def rounds_of(path):
    games = re.split(r"\n\s*\n(?=\[)", path.read_text(encoding="utf-8-sig"))
    return [(int(re.search(r'\[Round "(\d+)', game)[1]), game) for game in games]


@pytest.mark.parametrize(
    ("name", "alone"),
    [
        ("events/tata_2025_pgntours.pgn", False),
        ("events/tata_2025_pgntours.pgn", True),
        ("events/norway_2024_lichess_with_armageddon.pgn", False),
        ("teams/olympiad_2024.pgn", True),
    ],
)
def test_a_real_event_round_by_round(corpus, name, alone):
    listed = rounds_of(corpus / "data" / name)
    event = None
    for round in sorted({round for round, _ in listed}):
        text = "\n\n".join(game for its_round, game in listed if (its_round == round if alone else its_round <= round))
        loaded = load(text, event)
        assert not loaded.conflicts
        event = loaded.event if event else loaded.event.edited(lambda event: edits.with_name(event, "Our event"))
    whole = load("\n\n".join(game for _, game in listed)).event.tournament
    assert (event.tournament.name, scores(event.tournament)) == ("Our event", scores(whole))


def test_a_choice_of_tiebreaks_leaves_the_points_to_the_file():
    earlier = Event(round_robin(6, played=2)).edited(lambda event: edits.with_rules(event, preset("candidates")))
    later = edits.with_scoring(round_robin(6, played=3), Scoring(3, 1))
    rules = updated(earlier, later).event.tournament.rules
    assert (rules.tiebreaks, rules.scoring) == (preset("candidates").tiebreaks, Scoring(3, 1))


def test_a_game_in_place_of_a_bye_outlasts_a_file_that_repeats_the_bye():
    game = next(game for game in SWISS.games if game.round == 5)
    others = tuple(other for other in SWISS.games if other is not game)
    with_byes = replace(SWISS, games=others, byes=tuple(Bye(5, player, 0.5) for player in game.pair))

    def play(event):
        for player in game.pair:
            event = edits.with_bye(event, 5, player, None)
        return edits.with_game(event, game)

    update = updated(Event(with_byes).edited(play), with_byes)
    assert update.event.tournament.scores == SWISS.scores and not update.conflicts


def test_a_decided_board_leaves_the_others_of_its_match_live():
    event = league(played=1)
    index = next(index for index, match in enumerate(event.games) if match.round == 2)
    first, second = event.games[index].boards
    playing = (first, replace(second, evaluation=150, ply=40, begun=True))
    live = teams.with_match(event, index, replace(event.games[index], boards=playing))
    decided = Event(live).edited(lambda event: teams.with_board_result(event, index, 0, Result.DRAW)).tournament
    assert [(board.result, board.evaluation) for board in decided.games[index].boards] == [
        (Result.DRAW, None),
        (Result.PENDING, 150),
    ]


@pytest.mark.parametrize("kept", [lambda game: game is SWISS.games[0], lambda game: 0 in game.pair])
def test_a_few_of_the_games_leave_the_others_and_the_decisions(kept):
    earlier = load(up_to(4), format=Format.SWISS).event.edited(decided)
    fragment = replace(SWISS, games=tuple(filter(kept, SWISS.games)))
    loaded = load(pgn(fragment, upto=4), earlier)
    assert_decided(loaded.event.tournament)
    assert scores(loaded.event.tournament) == scores(earlier.tournament)


@pytest.mark.parametrize("event", [round_robin(2, 6, played=2), round_robin(6, played=2)])
def test_a_later_days_round_without_a_number_needs_the_earlier_files(event):
    earlier = load(only(1, event, Round="?", Date="2026.12.30")).event
    with pytest.raises(EarlierFilesNeeded):
        load(only(2, event, Round="?", Date="2026.12.31"), earlier)


def test_a_round_with_its_armageddons_keeps_its_place():
    event = round_robin(6, 2, played=3).with_results(dict.fromkeys(range(6, 9), Result.DRAW))
    deciders = replace(event, games=event.with_results(dict.fromkeys(range(6, 9), Result.WHITE_WINS)).games[6:9])
    alone = load(only(3, event, Round=5) + pgn(deciders, Round=6)).event.tournament
    assert {game.round for game in alone.games if not game.owed} == {3}


def test_a_master_under_a_nickname_is_still_recognised():
    event = round_robin(4).with_players({0: Player("Carlsen, Magnus", 2830)})
    renamed = load_event(dump_event(Event(event).edited(lambda event: edits.with_player_name(event, 0, "Champ"))))
    assert (renamed.tournament.labels[0], renamed.tournament.known[0].fide_id) == ("Champ", "1503014")
