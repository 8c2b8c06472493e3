"""A contest through an event's versions: what is offered, what locks, and how it is scored."""

import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from core import limits
from core.errors import InputError
from core.odds import Settings, forecast
from core.odds.scenario import Scenario
from core.publishing.picks import nicknames, offers, storage, updating, views
from core.publishing.picks.contest import FORM, Contest, new_contest
from core.publishing.picks.entries import RESULTS, Entry, Pick, Refused, Submission
from core.publishing.picks.offers import OnAir
from core.publishing.picks.rate_limit import RateLimit, TooFast
from core.publishing.picks.standings import Standings
from core.publishing.picks.storage import ContestStore, Outdated
from core.publishing.picks.tokens import Signer
from core.publishing.store import Store
from core.story.picks import in_a_sentence
from core.tournament import OVER_THE_BOARD, Format, Game, Player, Result, Tournament
from core.tournament.schedule import with_schedule
from tests import servers
from tests.helpers import games, round_robin
from tests.legs import rapid_and_blitz
from tests.teams import league

QUICK = Settings(simulations=2_000)
CUP = round_robin()
WIN, DRAW, LOSS = RESULTS
EVEN = (0.25, 0.5, 0.25)


def on_air(event, version=0, chances=None, with_odds=False, **more):
    def of_games(places):
        strengths = QUICK.game_model.strengths(event.before_play())
        return {index: np.array(chances or strengths.chances_in_either_colour(event.games[index])) for index in places}

    return OnAir(event, of_games, version, forecast(event, QUICK) if with_odds else None, **more)


class Published:
    """One name in a store, as a server keeps it."""

    def __init__(self, store):
        self.store, self.name, self.version = store, uuid.uuid4().hex, 0
        self.contests = ContestStore(store, self.name)

    def publish(self, event):
        self.event = event
        self.version = self.store.publish(self.name, Scenario(event, QUICK), self.version)

    def look(self, event=None, now=0.0, chances=EVEN, **more):
        if event:
            self.publish(event)
        shown = on_air(self.event, self.version, chances, **more)
        self.head, self.contest = updating.updated(self.contests, self.contests.head(), shown, now)

    def send(self, listener, *picks, is_in_doubt=False, **more):
        submission = Submission(listener, list(picks), **more)
        (answer,) = self.contests.submit([(listener, submission)], self.contest, self.head, ["Our Show"], is_in_doubt)
        return answer.status if isinstance(answer, Refused) else 200

    def pick(self, listener, index, result, **more):
        game = self.event.games[index]
        white, black = (self.event.players[seat].name for seat in (game.white, game.black))
        return self.send(listener, Pick(result, game.round, white, black), **more)

    def standings(self):
        return Standings(self.contest, self.contests.entries(self.head.contest), storage.hosts(self.store))

    def table(self):
        return [(row["name"], row["points"], row["picks"]) for row in views.data(self.standings())["table"]]

    def view(self):
        return views.view_of(self.standings(), self.head.contest, self.event)

    def open_sessions(self):
        return [each.session for each in self.contest.pairings if each.is_open]


@pytest.fixture
def cup(tmp_path):
    published = Published(Store(f"sqlite:///{tmp_path}/events.db"))
    published.look(CUP)
    return published


def test_only_the_host_closes_a_database_to_the_release_that_wrote_it(tmp_path):
    cup = Published(Store(f"sqlite:///{tmp_path}/events.db"))
    cup.publish(CUP)
    cup.store.set_fact("schema", "2")
    cup.look()
    Signer(cup.store)
    assert cup.pick("Ada", 0, WIN) == 200
    cup.contests.delete("Ada")
    assert cup.store.fact("schema") == "2"
    updating.start_again(cup.contests, cup.contests.head(), cup.version, CUP)
    assert cup.store.fact("schema") == "3"


@pytest.mark.parametrize("seed", range(12))
def test_every_pick_with_a_chance_of_5_percent_is_worth_nothing_on_average(seed):
    rng = random.Random(seed)
    event = league(seed=seed) if seed % 4 == 0 else round_robin(rng.choice([2, 6, 8]), 2, played=seed % 2, seed=seed)
    if not event.squads:
        event = event.with_players({seat: Player(f"P{seat}", rng.randint(1900, 2800)) for seat in event.field})
    contest = new_contest()
    offers.update(contest, None, on_air(event), 0)
    strengths = QUICK.game_model.strengths(event)
    places = [index for index, game in enumerate(event.games) if game.round == event.current_round + 1]
    assert sum(each.is_open for each in contest.offered) == len(places) > 0
    for index in places:
        game = event.games[index]
        slot = next(each.slot for each in contest.offered if (each.first, each.second) == (game.white, game.black))
        entries = [Entry(str(choice), str(choice), "." * slot + str(choice)) for choice in range(3)]
        chances = strengths.chances_in_either_colour(game)
        mean = np.zeros(3)
        for chance, result in zip(chances, OVER_THE_BOARD, strict=True):
            offers.note_results(contest, event, event.with_results({index: result}))
            mean += chance * Standings(contest, entries, {}).of_event.points
        assert mean[chances >= 0.05] == pytest.approx(0, abs=1e-5)
        assert (mean[chances < 0.05] < 0).all()


def test_a_pick_of_the_winner_is_worth_nothing_on_average_even_if_first_place_is_shared():
    contest = new_contest()
    offers.update(contest, None, on_air(CUP, with_odds=True), 0)
    entries = [Entry(str(seat), str(seat), winner=seat) for seat in CUP.field]
    rng = np.random.default_rng(0)
    chances = QUICK.game_model.strengths(CUP).chances_of(CUP.games)
    totals = []
    for results in np.array([rng.choice(3, 3_000, p=own) for own in chances]).T:
        scores = CUP.with_results({index: OVER_THE_BOARD[result] for index, result in enumerate(results)}).scores
        contest.title.winners = tuple(seat for seat in CUP.field if scores[seat] == max(scores))
        totals.append(Standings(contest, entries, {}).of_event.points)
    assert np.mean(totals, axis=0) == pytest.approx(0, abs=2)  # Three standard errors of both samples.


def test_the_table_is_as_worked_by_hand_through_a_correction_and_a_forfeit(cup):
    cup.look(chances=(0.5, 0.48, 0.02))
    assert [cup.pick("Ann", 0, WIN), cup.pick("Ann", 1, DRAW), cup.pick("Bo", 0, LOSS), cup.send("Cy")] == [200] * 4
    cup.look(CUP.with_results({0: Result.WHITE_WINS, 1: Result.WHITE_WINS}))
    assert cup.table() == [("Ann", 0, 2), ("Cy", 0, 0), ("Bo", -10, 1)]
    cup.look(CUP.with_results({0: Result.BLACK_WINS, 1: Result.WHITE_BY_FORFEIT}))
    assert cup.table() == [("Bo", 190, 1), ("Cy", 0, 0), ("Ann", -10, 1)]
    black, white = CUP.labels[CUP.games[0].black], CUP.labels[CUP.games[0].white]
    assert cup.view().shout_outs == [
        f"“Bo” picked {black} to beat {white}, which Kibitz gave 2%.",
        "Top of the picks table: “Bo”, on +190.",
        "1 of 2 entries is beating Kibitz.",
    ]


def test_the_winner_is_picked_before_the_event_and_scored_once_it_is_proved(cup):
    cup.look(with_odds=True)
    chance = cup.contest.title.chances[3]
    assert [cup.send("Ann", winner=CUP.players[3].name), cup.send("Bo", winner=0)] == [200, 200]
    assert cup.send("Cy", winner="Nobody") == 400
    cup.look(CUP.with_results({1: Result.DRAW}), with_odds=True)
    assert (cup.send("Cy", winner=3), cup.table()) == (409, [("Ann", 0, 1), ("Bo", 0, 1)])
    results = {3: Result.WHITE_WINS, -1: Result.BLACK_WINS}
    won = {i: results[3 if g.white == 3 else -1] if 3 in g.pair else Result.DRAW for i, g in enumerate(CUP.games)}
    cup.look(CUP.with_results(won), with_odds=True)
    assert cup.table() == [("Ann", pytest.approx(10 / chance - 10), 1), ("Bo", -10, 1)]


def test_the_crowd_shows_only_once_a_game_locks(cup):
    before = cup.view()
    cup.pick("Ann", 0, DRAW)
    assert (cup.view(), "crowd" in str(views.data(cup.standings()))) == (before, False)
    cup.contests.edit(partial(Contest.lock, session=(1, 1)))
    cup.look()
    assert [[option.crowd for option in board.options] for board in cup.view().locked] == [[0, 1, 0]]


def test_a_lock_outlasts_a_result_that_came_and_went_unseen_until_the_host_reopens_it(cup):
    cup.publish(CUP.with_results({0: Result.DRAW}))
    cup.look(CUP)
    assert [cup.pick("Ann", 0, DRAW), cup.pick("Ann", 1, DRAW)] == [409, 200]
    cup.contests.edit(Contest.reopen)
    cup.look()
    assert cup.pick("Ann", 0, DRAW) == 200


def test_a_pick_is_not_saved_against_a_version_or_lock_that_has_been_overtaken(cup):
    cup.contests.edit(partial(Contest.lock, session=(1, 1)))
    with pytest.raises(Outdated):
        cup.pick("Ann", 0, DRAW)
    cup.look()
    cup.publish(CUP.with_results({0: Result.DRAW}))
    with pytest.raises(Outdated):
        cup.send("Ann")


def test_a_start_that_passed_unseen_locks_at_the_odds_last_shown_although_it_has_since_moved(cup):
    soon = time.time() + 600
    cup.look(unlisted_start=soon)
    assert [cup.pick("Ann", 0, WIN), cup.pick("Ann", 1, WIN, is_in_doubt=True)] == [200, 503]
    cup.look(now=soon, unlisted_start=soon + 9_000, chances=(0.8, 0.1, 0.1))
    assert cup.pick("Ann", 0, DRAW) == 409
    cup.look(CUP.with_results({0: Result.WHITE_WINS}))
    assert cup.table() == [("Ann", 30, 1)]


def test_a_replica_whose_broadcast_is_behind_undoes_no_result_and_misses_none(cup):
    cup.pick("Ann", 0, WIN)
    cup.event = CUP.with_results({0: Result.WHITE_WINS})
    cup.look(fetched=20.0)
    cup.event = CUP
    cup.look(fetched=10.0)
    assert cup.table() == [("Ann", 30, 1)]
    cup.event = CUP.with_results({0: Result.WHITE_WINS, 1: Result.DRAW})
    cup.look(fetched=10.0)
    assert cup.pick("Ann", 1, DRAW) == 409


def test_one_late_pick_refuses_the_whole_request(cup):
    cup.look(CUP.with_results({0: Result.DRAW}))
    assert (cup.send("Ann", Pick(WIN, slot=0), Pick(WIN, slot=1)), cup.table()) == (409, [])


def test_a_pick_keeps_its_game_through_new_names_seats_and_colours(cup):
    cup.pick("Ann", 0, WIN)
    players = [
        replace(player, name=f"Player{seat}, X") if seat < 2 else player for seat, player in enumerate(CUP.players)
    ]
    cup.look(replace(CUP, players=tuple(players)))
    swapped = [replace(game, white=3 - game.black, black=3 - game.white) for game in CUP.games]
    turned = replace(CUP, name="Test Masters, round 1", players=tuple(players[::-1]), games=tuple(swapped))
    cup.look(turned, chances=(0.5, 0.3, 0.2))
    assert cup.pick("Bo", 0, WIN) == 200
    cup.look(turned.with_results({0: Result.BLACK_WINS}))
    assert cup.table() == [("Ann", 40, 1), ("Bo", -10, 1)]


def test_a_substitutes_game_is_void(cup):
    cup.pick("Ann", 0, WIN)
    event = CUP.with_players({CUP.games[0].white: Player("Standin, Sam", 2400)})
    cup.look(event.with_results({0: Result.WHITE_WINS}))
    assert cup.table() == [("Ann", 0, 0)]


def test_another_event_under_the_name_has_its_own_table_and_a_restored_one_gets_its_back(cup):
    cup.pick("Ann", 0, WIN)
    played = CUP.with_results({0: Result.WHITE_WINS})
    cup.look(played)
    cup.look(replace(round_robin(10), name="Open"))
    assert (cup.table(), cup.pick("Bo", 0, WIN), cup.send("Cy", contest=1)) == ([], 200, 409)
    cup.look(played)
    assert cup.table() == [("Ann", 30, 1)]
    updating.start_again(cup.contests, cup.head, cup.version, played)
    cup.look()
    assert cup.table() == []


def test_a_swiss_offers_a_round_once_it_is_paired_and_a_restored_version_loses_no_pick(cup):
    first = Tournament("Open", round_robin(8).players, games("1:0-4=W 1:1-5=D 1:2-6=B 1:3-7=W"), 4, Format.SWISS)
    second = replace(first, games=first.games + games("2:0-3=* 2:6-1=* 2:5-2=* 2:4-7=*"))
    cup.look(first)
    assert (cup.open_sessions(), cup.pick("Ann", 0, WIN)) == ([], 409)
    cup.look(second)
    assert cup.pick("Ann", 4, DRAW) == 200
    cup.look(first)
    assert cup.table() == [("Ann", 0, 0)]
    cup.look(second.with_results({4: Result.DRAW}))
    assert cup.table() == [("Ann", 10, 1)]


def test_neither_a_postponed_game_nor_one_played_ahead_holds_up_the_next_round(cup):
    event = round_robin(8, played=1)
    event = event.with_results({0: Result.PENDING, len(event.games) - 1: Result.DRAW})
    cup.look(replace(event, name="League"))
    assert sorted(cup.open_sessions()) == [(1, 1)] + [(2, 1)] * 4


def test_a_game_whose_round_is_a_guess_is_not_offered(cup):
    cup.look(replace(CUP, games=tuple(replace(game, round_known=False) for game in CUP.games)))
    assert (cup.open_sessions(), cup.pick("Ann", 0, WIN)) == ([], 409)


def test_a_knockout_offers_each_pairs_next_game_and_a_late_pick_does_not_pass_to_it(cup):
    listed = Tournament("Knockout", round_robin(10).players[:4], games("1:0-3=* 1:1-2=*"), 2, Format.KNOCKOUT)
    event = with_schedule(listed, Format.KNOCKOUT, 2)
    cup.look(event)
    cup.look(replace(event, games=(replace(event.games[0], begun=True), *event.games[1:])))
    second = next(index for index, game in enumerate(event.games) if game == Game(1, 3, 0, inferred=True))
    assert sorted(cup.open_sessions()) == [(1, 1), (1, 2)]
    assert [cup.pick("Ann", 0, WIN), cup.pick("Ann", second, WIN)] == [409, 200]


def test_a_team_match_locks_with_its_first_board(cup):
    event = league()
    match = event.games[0]
    begun = replace(match, boards=(replace(match.boards[0], begun=True), *match.boards[1:]))
    cup.look(replace(event, games=(begun, *event.games[1:])), chances=None)
    assert [cup.pick("Ann", 0, WIN), cup.pick("Ann", 1, WIN)] == [409, 200]


OTHER_SCRIPTS = ["Вen", "Βen", "Ｂｅｎ", "𝐁𝐞𝐧", "Бен", "ꓐꓰꓠ"]
RESPELT = ["BEN", "B e n.", "B3n", "Bén", "Be\u200bn", "\u202eBen", "Ben 🎙", "0ur Sh0w", "KIB1TZ", "Name hidden"]


@pytest.mark.parametrize("name", [*OTHER_SCRIPTS, *RESPELT, "BenHost", "Al (host)", "Al [H0ST]"])
def test_a_nickname_cannot_pass_for_a_hosts_or_the_shows(name):
    assert nicknames.passes_for(nicknames.cleaned(name), ["Ben", "Our Show"])


@pytest.mark.parametrize("name", ["Benny", "Ghost", "Our Show fan", "Иван", "שחמט", "棋迷", "♞", "<b>x</b>", "शतरंज"])
def test_an_ordinary_nickname_is_kept_as_it_is(name):
    assert (nicknames.cleaned(name), nicknames.passes_for(name, ["Ben", "Our Show"])) == (name, False)


@pytest.mark.parametrize("name", ["", " \n", "\u200b\u3164", "\u0301", "\0", "x" * (limits.NICKNAME_CHARACTERS + 1)])
def test_a_blank_or_long_nickname_is_refused(name):
    with pytest.raises(InputError):
        nicknames.cleaned(name)


def test_hosts_are_marked_and_hidden_names_stay_out_of_all_that_is_shown(cup):
    assert [cup.pick(name, 0, WIN) for name in ("B3n", "Rude", "rude ", "our show")] == [200, 200, 422, 422]
    storage.set_host(cup.store, "secret", "Ben")
    cup.contests.hide("Rude", True)
    cup.look()
    assert [cup.pick("secret", 0, DRAW), cup.pick("BEN", 0, DRAW)] == [200, 422]
    cup.look(CUP.with_results({0: Result.WHITE_WINS}))
    view = cup.view()
    assert [(row.name, row.is_host) for row in view.event.rows] == [("Name hidden", False)] * 2 + [("Ben", True)]
    assert "Of the hosts, “Ben” is 3rd on −10." in view.shout_outs
    assert not any(name in f"{view} {views.data(cup.standings())}" for name in ("Rude", "B3n", "secret"))


def test_a_full_table_takes_picks_but_no_entries_until_one_is_deleted(cup, monkeypatch):
    monkeypatch.setattr(limits, "PICK_ENTRIES", 1)
    assert [cup.send("Ann"), cup.send("Bo"), cup.pick("Ann", 0, WIN)] == [200, 403, 200]
    cup.contests.delete("Ann")
    cup.look()
    assert (cup.send("Bo"), cup.table()) == (200, [("Bo", 0, 0)])


@pytest.mark.parametrize(
    ("address", "other", "rate"),
    [
        ("203.0.113.9", "203.0.113.9", limits.PICK_ENTRIES_BY_ADDRESS),
        ("2001:db8::1", "2001:db8::2", limits.PICK_ENTRIES_BY_ADDRESS),
        ("172.17.0.1", "172.17.0.1", limits.PICK_ENTRIES_BY_PROXY),
    ],
)
def test_entries_from_one_network_are_limited_and_those_from_another_are_not(address, other, rate):
    limit = RateLimit()
    for _ in range(rate[0]):
        limit.new_entry(address, 0)
    with pytest.raises(TooFast) as refusal:
        limit.new_entry(other, 0)
    limit.new_entry("198.51.100.1", 0)
    limit.new_entry(other, refusal.value.seconds)


def test_a_later_round_takes_a_pick_which_is_scored_at_the_odds_when_it_locks(cup):
    last = len(CUP.games) - 1
    assert cup.pick("Ann", last, WIN) == 200
    assert {board.session for board in cup.view().open} == {f"Round {CUP.current_round + 1}"}
    cup.look(CUP.with_results({0: Result.DRAW}), chances=(0.5, 0.25, 0.25))
    cup.look(CUP.with_results({0: Result.DRAW, last: Result.WHITE_WINS}))
    assert cup.pick("Ann", last, LOSS) == 409
    assert cup.table() == [("Ann", 10, 1)]


def test_a_contest_stored_by_version_3_still_opens():
    contest = FORM.read_text(
        '{"kibitz":3,"version":2,"fetched":1.5,"reference":"AbCd1234","billings":[["Cup","2026-03-29"]],'
        '"contenders":[{"name":"A","label":"A","source_name":"Z","fide_id":"1","rating":2700},{"name":"B","label":"B"}],'
        '"seats":[1,0],"pairings":[{"first":0,"second":1,"round":1,"number":2,"meeting":2,"is_reversed":true,'
        '"colours_known":false,"slot":0,"chances":[0.2,0.5,0.3],"starts":9.0,"is_offered":true,"is_locked":true,'
        '"is_later":false,"has_begun":true,"result":"1-0"}],"title":{"chances":{"0":0.5,"1":0.5},"starts":9.0,"is_locked":true,'
        '"winners":[0]},"locked_sessions":[[1,2]],"is_over":true}'
    )
    assert Standings(contest, [Entry("a", "Ann", "0", 0)], {}).of_event.points.tolist() == [50]


def test_replicas_on_postgresql_share_one_key_and_lose_no_pick():
    with servers.postgres() as url, ThreadPoolExecutor(4) as replicas:
        stores = [Store(url) for _ in range(4)]
        assert len(set(replicas.map(lambda store: Signer(store).token("ann"), stores))) == 1
        cup = Published(stores[0])
        cup.look(round_robin(8))

        def pick(slot):
            picks = [Pick(WIN, slot=slot)]
            both = [("ann", Submission("Ann", picks)), (f"bo {slot}", Submission("Bo", picks))]
            return ContestStore(stores[slot], cup.name).submit(both, cup.contest, cup.head)

        assert sum(isinstance(bo, Refused) for _, bo in replicas.map(pick, range(4))) == 3
        ContestStore(stores[1], cup.name).edit(partial(Contest.lock, session=(1, 1)))
        with pytest.raises(Outdated):
            cup.pick("Cy", 0, WIN)
        cup.look(cup.event.with_results(dict.fromkeys(range(4), Result.WHITE_WINS)))
        assert cup.table() == [("Ann", 120, 4), ("Bo", 30, 1)]
        assert cup.contests.entry("ann")[1] == Entry("ann", "Ann", "0000")
        signer = Signer(stores[2])
        assert [signer.listener(token) for token in (signer.token("ann"), "ann.0", "é", "")] == [
            "ann",
            None,
            None,
            None,
        ]


def test_a_knockouts_round_takes_an_article_after_a_verb():
    headings = ("Blitz round 1", "Game 3", "Semi-finals, game 2")
    assert list(map(in_a_sentence, headings)) == ["blitz round 1", "game 3", "the semi-finals, game 2"]


def test_picks_go_on_into_the_blitz_under_its_own_round_names(tmp_path):
    published = Published(Store(f"sqlite:///{tmp_path}/events.db"))
    event = rapid_and_blitz(played=3)
    published.look(event.after_round(2))
    published.look(event)
    names = {views.session_name(published.contest, session, event) for session in published.open_sessions()}
    assert names == {"Blitz round 1"}
