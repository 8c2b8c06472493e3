"""A host enters results, pairings, names and rules, and loses none of them unasked."""

from dataclasses import replace

import pytest

from core.odds import Settings
from core.odds.scenario import Scenario
from core.publishing import links
from core.tournament import Format, Guess, Kind, Result, Speed, Stage, custom_rules, preset
from core.tournament.agenda import Extra
from core.tournament.naming import surname
from core.tournament.rules import USUAL_FOR_INDIVIDUALS, Tiebreak
from core.tournament.schedule import with_schedule
from scripts.swiss_samples import made_up_swiss
from tests.helpers import HOSTILE, games, pgn, round_robin

STARTED = round_robin(played=1)
UNRATED = pgn(STARTED, WhiteElo="", BlackElo="")
RATING_LIST = "Ash, Ada 2700\nBirch, Ben 2000\nCedar, Cy 2000\nDogwood, Di 2000"


def listing(text, size=4, rules="tata-steel", format=Format.ROUND_ROBIN, rounds=3):
    return with_schedule(replace(round_robin(size, rules=rules), games=games(text)), format, rounds)


TIED = listing("1:0-3=W 1:1-2=W 2:3-2=D 2:0-1=D 3:1-3=W 3:2-0=B")


@pytest.fixture
def editor(visit):
    def open_on(event=None, page="odds"):
        query = {"t": links.pack(Scenario(event, Settings(simulations=300)))} if event else {}
        return visit(page, **query).open(editor=True).run()

    return open_on


def scenario(page):
    return links.unpack(page.app.query_params["t"])


def event(page):
    return scenario(page).tournament


def enter(page, pairing, result):
    boards = [board for board in page.app.get("segmented_control") if board.label == f"Result of {pairing}"]
    return page.run(boards[-1].set_value(result))


def more(page, board, action):
    return page.run(page.app.get("menu_button")[board].click(action))


def fill(page, kind, label, value):
    next(widget for widget in page.app.get(kind) if widget.label == label).set_value(value)
    return page


def add_game(page, white, black, result):
    fill(page, "selectbox", "White", white)
    fill(page, "selectbox", "Black", black)
    return fill(page, "selectbox", "Its result", result).click("Add this game")


def paste(page, text):
    page.widget("text_area", "Or paste").set_value(text)
    return page.click("Load the text")


def buttons(page):
    return [button.label for button in page.app.button]


def test_a_playoff_asks_for_colours_and_ends_in_a_winner(editor):
    page = editor(TIED)
    assert page.widget("selectbox", "Results of").value == Extra.PLAYOFF
    assert page.widget("segmented_control", "Result of").disabled
    page.set("segmented_control", "Who had White", 1)
    enter(page, "Birch – Ash", Result.WHITE_WINS)
    enter(page, "Ash – Birch", Result.WHITE_WINS)
    assert "wins the play-off" not in page.text
    page.run([box for box in page.app.get("segmented_control") if box.label == "Who had White?"][-1].set_value(0))
    assert "Birch wins the play-off" in enter(page, "Ash – Birch", Result.BLACK_WINS).text


def test_under_assumed_rules_the_winner_waits_for_the_hosts_word(editor):
    played_off = replace(TIED, games=TIED.games + games("3:1-0=W 3:0-1=D", kind=Kind.PLAYOFF))
    page = editor(played_off.with_guesses(Guess.RULES))
    assert "Birch wins" not in page.text
    assert "Birch wins the play-off" in page.click("Confirm the winner").text


def test_the_host_names_the_winner_and_takes_it_back(editor):
    page = editor(TIED).set("selectbox", "Or say who won", 1)
    assert "Birch wins the play-off" in page.text
    assert event(page.set("selectbox", "Or say who won", None)) == TIED


def test_a_playoff_game_that_the_rules_did_not_ask_for(editor):
    page = add_game(editor(replace(TIED, rules=preset("shared"))), 0, 1, Result.WHITE_WINS)
    assert event(page).games[-1].kind is Kind.PLAYOFF
    assert "These games do not fit the rules" in page.text
    assert event(more(page, 0, "Remove the game")).games == TIED.games


def test_a_complete_round_stays_on_show_until_the_host_moves_on(editor):
    page = enter(enter(editor(STARTED), "Ash – Birch", Result.DRAW), "Dogwood – Cedar", Result.DRAW)
    assert page.widget("selectbox", "Results of").value == 2
    assert page.click("Next: Round 3").widget("selectbox", "Results of").value == 3


def test_two_taps_that_arrive_together_both_count(editor):
    page = editor(STARTED)
    for board in page.app.get("segmented_control"):
        if board.label.startswith("Result of"):
            board.set_value(Result.DRAW)
    assert [game.result for game in event(page.run()).games if game.round == 2] == [Result.DRAW] * 2


def test_a_forfeit_swapped_colours_a_cleared_result_and_undo(editor):
    def game(page):
        return next(game for game in event(page).games if game.pair == (0, 1))

    page = more(editor(STARTED), 0, "White wins by forfeit")
    assert game(page).result is Result.WHITE_BY_FORFEIT
    more(page, 0, "Swap the colours")
    assert (game(page).white, game(page).winner) == (1, 0)
    assert game(more(page, 0, "Clear the result")).pending
    assert game(page.click("Undo")).result is Result.BLACK_BY_FORFEIT


def test_a_draw_brings_up_its_armageddon(editor):
    page = enter(editor(round_robin(rules="norway")), "Ash – Dogwood", Result.DRAW)
    assert "Armageddon: Black wins a draw" in page.text
    assert event(enter(page, "Ash – Dogwood", Result.DRAW)).scores == (1, 0, 0, 1.5)


def test_an_unscheduled_game_is_in_no_round_and_asks_for_its_colours(editor, visit):
    visit.expect_error("Say who had White")
    page = editor(listing("", size=6, rounds=5))
    assert "15 games without a round" in page.text
    fill(page, "segmented_control", "Result, if it is over", Result.WHITE_WINS).click("Enter this game")
    fill(page, "segmented_control", "Who had White?", 1)
    fill(page, "number_input", "In round", 2).click("Enter this game")
    assert [game for game in event(page).games if not game.inferred] == list(games("2:1-0=W"))
    assert "No game is paired in this round" in page.set("selectbox", "Results of", 4).text


def test_a_knockout_offers_the_final_and_the_match_for_third(editor):
    semi_finals = listing("1:0-3=W 1:3-0=D 1:1-2=W 1:2-1=*", rules="world-cup", format=Format.KNOCKOUT, rounds=2)
    page = enter(editor(semi_finals), "Cedar – Birch", Result.DRAW).click("Next: Round 2")
    assert "Game 1 Ash Birch For third place · Game 1 Cedar Dogwood" in page.text
    page.set("number_input", "Games to a match", 2).set("selectbox", "From", 2).set("number_input", "Games to a m", 1)
    page.set("segmented_control", "Who had White", 1)
    assert "Birch wins" in enter(page, "Birch – Ash", Result.WHITE_WINS).text


def test_a_swiss_gets_a_round_a_game_a_bye_and_a_withdrawal(editor, visit):
    visit.expect_error("already has a game in round 2")
    page = editor(listing("1:0-3=W 1:1-4=W 1:2-5=W", size=6, format=Format.SWISS, rounds=1))
    page.click("Add round 2").set("selectbox", "Results of", 2)
    add_game(page, 1, 0, Result.DRAW)
    add_game(page, 1, 2, Result.DRAW)
    fill(page, "selectbox", "Bye for", 2)
    fill(page, "radio", "Worth", "Half a point").click("Set the bye")
    page.set("multiselect", "Players who have withdrawn", [5])
    assert event(page).scores == (1.5, 1.5, 1.5, 0, 0, 0)
    assert event(page).players[5].withdrawn


def test_a_long_round_finds_a_players_game(editor):
    swiss = made_up_swiss(40, 3, 2).after_round(1)
    page = editor(swiss).set("selectbox", "Find a player", 39)
    (board,) = [board for board in page.app.get("segmented_control") if board.label.startswith("Result of")]
    assert swiss.labels[39] in board.label


def test_a_rename_keeps_what_ifs_and_choices_and_stays_text(editor, visit):
    visit.expect_error("Another player is called")
    page = editor(round_robin(6, played=1)).set("selectbox", "Games of", 3).set("selectbox", "Results of", 4)
    page.run(page.app.get("segmented_control")[0].set_value(Result.BLACK_WINS))
    what_ifs = scenario(page).what_ifs
    page.set("selectbox", "Player to rename", event(page).games[what_ifs[0][0]].white)
    page.set("text_input", "New name", HOSTILE).set("text_input", "Name of the event", "Winter Cup")
    assert HOSTILE in page.text and "Winter Cup" in page.text
    assert scenario(page).what_ifs == what_ifs
    assert page.widget("selectbox", "Games of").value == 3
    assert page.widget("selectbox", "Results of").value == 4
    page.set("selectbox", "Player to rename", 5).set("text_input", "New name", HOSTILE)


def test_a_what_if_follows_an_unscheduled_game_to_another_round(visit):
    field = listing("", size=6, rounds=5)
    place = next(place for place, game in enumerate(field.games) if game.pair == (0, 5))
    supposed = Scenario(field, Settings(simulations=300)).suppose(place, Result.WHITE_WINS)
    page = visit("odds", t=links.pack(supposed)).open(editor=True).run()
    fill(page, "segmented_control", "Who had White?", 0).click("Enter this game")
    (game,) = [game for game in scenario(page).supposed.games if game.played]
    assert (game.pair, game.winner) == ((0, 5), field.games[place].white)
    assert game.round != field.games[place].round


def test_a_swisss_forfeits_can_count_in_a_tiebreak_until_it_is_removed(editor):
    page = editor(made_up_swiss(8, 3, 3, unplayed=0.2))
    page.set("multiselect", "A forfeit counts as a game in", [Tiebreak.BUCHHOLZ])
    assert event(page).rules.forfeits_count_in == (Tiebreak.BUCHHOLZ,)
    assert "Buchholz counting forfeits" in event(page).rules.summary
    page.set("multiselect", "Order of tie-breaks", [Tiebreak.PERFORMANCE])
    assert event(page).rules.forfeits_count_in == ()


def test_rules_of_the_hosts_own(editor, visit):
    visit.expect_error("Put that stage last")
    page = editor(replace(STARTED, rules=preset("tata-steel")).with_guesses(Guess.RULES))
    order = list(reversed(USUAL_FOR_INDIVIDUALS))
    page.set("multiselect", "Order of tie-breaks", order).click("Add a play-off stage")
    page.set("selectbox", "Play-off stage 1", Speed.RAPID).set("selectbox", "Play-off stage 3", Speed.ARMAGEDDON)
    page.set("selectbox", "Play-off stage 2", Speed.ARMAGEDDON)
    rules = event(page).rules
    assert list(rules.tiebreaks) == order
    assert rules.playoff == (Stage(Speed.RAPID, 2), Stage(Speed.BLITZ, 2), Stage(Speed.ARMAGEDDON, 1))
    assert not event(page).guesses
    assert page.widget("selectbox", "Rules").value == custom_rules.OWN_RULES
    assert event(page.set("selectbox", "Rules", "shared").click("Undo")).rules == rules


def test_the_hosts_points_outlive_a_change_of_preset(editor):
    page = fill(editor(STARTED), "number_input", "Points for a win", 3.0).click("Use these points")
    assert event(page.set("selectbox", "Rules", "candidates")).rules.scoring.win == 3


def test_a_length_settles_its_guess(editor):
    swiss = listing("1:0-2=W 1:1-3=W", format=Format.SWISS, rounds=2).with_guesses(Guess.LENGTH)
    page = editor(swiss, "ratings").set("number_input", "Rounds in all", 3)
    assert event(page).rounds == 3 and not event(page).guesses


def corrected(page):
    return enter(page.set("text_input", "Name of the event", "Winter Cup"), "Dogwood – Cedar", Result.BLACK_WINS)


def has_corrections(page):
    return event(page).name == "Winter Cup" and event(page).last_round == 2


def test_corrections_outlive_a_change_of_spellings(editor):
    six = round_robin(6, played=2)
    page = editor().upload(pgn(six).replace("Ash, Ada", "Ada Ash", 1)).unfold()
    page.set("text_input", "Name of the event", "Winter Cup").set("selectbox", "Results of", 3)
    enter(page, "Birch – Fir", Result.BLACK_WINS)
    before = event(page)
    apart = event(page.click("Keep those spellings apart"))
    assert (len(apart.players), apart.name, apart.last_round) == (7, "Winter Cup", 3)
    assert event(page.click("Merge spellings again")) == before


def test_corrections_outlive_a_list_of_ratings(editor, visit):
    page = corrected(editor(page="expected_score").upload(UNRATED).go("odds").upload(pgn(STARTED)))
    assert has_corrections(page)
    unrated = replace(event(page), players=tuple(replace(player, rating=None) for player in event(page).players))
    from_a_link = paste(editor(unrated), RATING_LIST)
    assert has_corrections(from_a_link) and "Ash has" in from_a_link.text


def test_a_list_completes_corrected_games(editor):
    page = editor().upload(UNRATED)
    page.widget("text_area", "Paste names").set_value("Birch 2100")
    paste(page.click("Use these ratings"), RATING_LIST)
    assert "gives 2000 as the rating of Birch, Ben, in place of your 2100" in page.text
    ratings = {surname(player.name): player.rating for player in event(page.click("Keep mine")).players}
    assert (ratings["Ash"], ratings["Birch"], event(page).last_round) == (2700, 2100, 1)


def test_a_list_of_other_players_is_a_new_event(editor):
    page = paste(editor().upload(UNRATED), "Oak, Olga 2500\nPine, Pat 2400\nYew, Yan 2300")
    assert event(page).labels == ("Oak", "Pine", "Yew")


def test_a_later_file_of_the_event_takes_the_corrections_and_can_be_had_alone(editor):
    page = corrected(editor().upload(pgn(STARTED)))
    assert has_corrections(page.upload(pgn(STARTED.with_results({3: Result.DRAW}))))
    assert "After round 2" in page.text
    assert event(page.click("Read the file by itself")).name == "Test Masters"
    assert has_corrections(page.click("Go back to it"))


def test_a_correction_that_the_new_file_contradicts_is_named(editor):
    page = corrected(editor().upload(pgn(STARTED))).upload(pgn(STARTED.with_results({2: Result.DRAW})))
    assert "The new file has Dogwood – Cedar in round 2 as ½-½, and you had 0-1" in page.text
    assert "you had 0-1" not in page.click("All right").text
    assert [game.result for game in event(page.click("Undo")).games if game.round == 2 and game.played] == ["0-1"]


@pytest.mark.parametrize("replacement", ["example", "file"])
def test_a_replaced_event_is_one_tap_away(editor, replacement):
    page = corrected(editor().upload(pgn(STARTED)))
    before = event(page)
    if replacement == "example":
        page.go("expected_score").set("selectbox", "Or open", "candidates-2024").set(
            "selectbox", "Or open", "candidates-2018"
        )
    else:
        page.upload(pgn(round_robin(6, played=5)))
    assert event(page.click("Go back to it")) == before
    assert "Go back to it" not in buttons(page)


def test_a_broadcast_that_fails_replaces_nothing(editor, visit, monkeypatch):
    monkeypatch.setenv("KIBITZ_LICHESS_URL", "http://127.0.0.1:9")
    page = corrected(editor().upload(pgn(STARTED)))
    before = event(page)
    visit.expect_error("Lichess")
    assert event(paste(page, "https://lichess.org/broadcast/-/-/abcdEFGH")) == before


def test_an_event_without_corrections_is_not_set_aside(editor):
    page = editor().upload(pgn(STARTED)).upload(pgn(round_robin(6, played=5)))
    assert "Go back to it" not in buttons(page)
