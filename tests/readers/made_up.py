"""Seeded events of each format, played out by rules that owe nothing to the reader."""

import random
from collections import Counter
from itertools import combinations

from core.tournament.berger import berger
from tests.helpers import pgn_game

SLOW = "5400+30"
FAST = "300+3"
RESULTS = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}


class Event:
    def __init__(self, players, seed, clocks=False):
        self.rng = random.Random(seed)
        self.field = list(range(players))
        self.ratings = sorted(self.rng.sample(range(2000, 2400), players), reverse=True)
        self.scores = Counter(dict.fromkeys(self.field, 0))
        self.clocks = clocks
        self.games = []
        self.rounds = 0
        self.winners = []

    def name(self, player):
        return f"Player{player}"

    def play(self, round, white, black, clock=SLOW, listed=True):
        """White's share of the point."""
        edge = (self.ratings[white] - self.ratings[black]) / 1500
        (share,) = self.rng.choices([1, 0.5, 0], [0.36 + edge, 0.34, 0.3 - edge])
        tags = {"Round": round, "WhiteElo": self.ratings[white], "BlackElo": self.ratings[black]}
        if self.clocks:
            tags["TimeControl"] = clock
        if listed:
            self.games.append((self.name(white), self.name(black), RESULTS[share], tags))
        return share

    def play_for_points(self, round, white, black, listed=True):
        share = self.play(round, white, black, listed=listed)
        self.scores[white] += share
        self.scores[black] += 1 - share

    def play_off(self, players, rounds):
        """Pairs of games between two, and round robins among more, until one is left."""
        while len(players) > 1:
            pairs = list(combinations(players, 2))
            points = Counter()
            for white, black in [*pairs, pairs[0][::-1]] if len(players) == 2 else pairs:
                share = self.play(next(rounds), white, black, FAST)
                points[white] += share
                points[black] += 1 - share
            players = [player for player in players if points[player] == max(points.values())]
        return players

    def finish(self, rounds, playoff):
        self.rounds = rounds
        self.winners = [player for player in self.field if self.scores[player] == max(self.scores.values())]
        if playoff:
            self.winners = self.play_off(self.winners, iter(range(rounds + 1, 100)))
        return self

    def records(self, stated=False, name="Elm Park"):
        """Each game's text."""
        length = {"EventRounds": self.rounds} if stated else {}
        return [pgn_game(*game, Event=name, **length, **tags) for *game, tags in self.games]


def swiss(players, rounds, seed, playoff=False, clocks=False, boards=None):
    """The file shows no byes, and with `boards` only so many games of each round."""
    event = Event(players, seed, clocks)
    met = set()
    whites = Counter()
    had_bye = set()
    for round in range(1, rounds + 1):
        order = sorted(event.field, key=lambda player: -event.scores[player])
        if players % 2:
            bye = next(player for player in reversed(order) if player not in had_bye)
            had_bye.add(bye)
            order.remove(bye)
            event.scores[bye] += 1
        for board, pair in enumerate(_swiss_pairs(order, event.scores, met), 1):
            met.add(frozenset(pair))
            white, black = sorted(pair, key=lambda player: (whites[player], event.rng.random()))
            whites[white] += 1
            event.play_for_points(round, white, black, listed=boards is None or board <= boards)
    return event.finish(rounds, playoff)


def _swiss_pairs(order, scores, met):
    """The top half of each score group meets its bottom half, as far as the earlier rounds allow."""
    if not order:
        return []
    first, *others = order
    group = [other for other in others if scores[other] == scores[first]]
    middle = max((len(group) + 1) // 2 - 1, 0)
    preferred = group[middle:] + group[:middle] + others[len(group) :]
    for opponent in preferred:
        if frozenset((first, opponent)) in met:
            continue
        rest = _swiss_pairs([other for other in others if other != opponent], scores, met)
        if rest is not None:
            return [(first, opponent), *rest]
    return None


def round_robin(players, cycles, seed, by_berger=True, playoff=False, clocks=False, leaves_after=None):
    """With `leaves_after`, the lowest rated withdraws after that round, and their games stand."""
    event = Event(players, seed, clocks)
    lots = event.rng.sample(event.field, players)
    table = berger(players)
    if not by_berger:
        event.rng.shuffle(table)
        table = [[tuple(event.rng.sample(board, 2)) for board in boards] for boards in table]
    reversed_table = [[board[::-1] for board in boards] for boards in table]
    schedule = table + reversed_table * (cycles - 1)
    for round, boards in enumerate(schedule, 1):
        for white, black in boards:
            has_left = leaves_after and round > leaves_after and players - 1 in (lots[white], lots[black])
            if not has_left:
                event.play_for_points(round, lots[white], lots[black])
    return event.finish(len(schedule), playoff)


def match(games, seed, clocks=False):
    event = Event(2, seed, clocks)
    for round in range(1, games + 1):
        event.play_for_points(round, round % 2, 1 - round % 2)
    return event.finish(games, playoff=True)


def knockout(players, games, seed, clocks=False, third_place=False):
    """The best have byes, which the file does not show. A match stops once it is decided."""
    event = Event(players, seed, clocks)
    event.rounds = (players - 1).bit_length()
    left = event.field
    losers = []
    for round in range(1, event.rounds + 1):
        byes = 2 ** (event.rounds - round + 1) - len(left)
        playing = left[byes:]
        pairs = [(playing[board], playing[-1 - board]) for board in range(len(playing) // 2)]
        if third_place and round == event.rounds:
            _knockout_match(event, round, *losers, games)
        winners = [_knockout_match(event, round, *pair, games) for pair in pairs]
        losers = [player for player in playing if player not in winners]
        left = left[:byes] + winners
    event.winners = left
    return event


def _knockout_match(event, round, first, second, games):
    lead = 0
    for game in range(1, games + 1):
        if game % 2:
            lead += 2 * event.play(f"{round}.{game}", first, second) - 1
        else:
            lead -= 2 * event.play(f"{round}.{game}", second, first) - 1
        if abs(lead) > games - game:
            return first if lead > 0 else second
    (winner,) = event.play_off([first, second], (f"{round}.{game}" for game in range(games + 1, 100)))
    return winner
