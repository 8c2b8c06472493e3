"""Made-up Swiss events and their FIDE reports, for the tests and the benchmarks."""

import random

from core.tournament import OVER_THE_BOARD, Bye, Format, Game, Player, Result, Tournament, preset


def trf(tournament: Tournament) -> str:
    lines = [
        f"012 {tournament.name}",
        f"042 {tournament.date or ''}".replace("-", "/"),
        "092 Swiss",
        f"XXR {tournament.rounds}",
        "XXC white1",
    ]
    byes = {(bye.round, bye.player): {0.0: "Z", 0.5: "H", 1.0: "U"}[bye.share] for bye in tournament.byes}
    for seat, player in enumerate(tournament.players):
        games, cells = {game.round: game for game in tournament.games_of(seat)}, []
        for round in range(1, tournament.last_round + 1):
            if game := games.get(round):
                mark = ("0=1" if game.played else "- +")[int(2 * game.share_of(seat))]
                cells.append(f"  {game.opponent_of(seat) + 1:4} {'wb'[game.black == seat]} {mark}")
            else:
                cells.append(f"  0000 - {byes.get((round, seat), 'Z')}")
        lines.append(
            f"001 {seat + 1:4}      {player.name:33} {player.rating or '':4}{'':28}{tournament.scores[seat]:4.1f} "
            f"{seat + 1:4}{''.join(cells)}"
        )
    return "\n".join(lines) + "\n"


def made_up_swiss(size: int, rounds: int, played: int, seed: int = 0, unplayed: float = 0.0) -> Tournament:
    """Random pairings without rematches. `unplayed` is the share of forfeits, and of byes."""
    rng, games, byes, met = random.Random(seed), [], [], set()
    for round in range(1, played + 1):
        waiting = rng.sample(range(size), size)
        while waiting:
            player = waiting.pop()
            rival = next((other for other in reversed(waiting) if (player, other) not in met), None)
            if rival is None or rng.random() < unplayed:
                byes.append(Bye(round, player, rng.choice((0.0, 0.5, 1.0))))
                continue
            waiting.remove(rival)
            met |= {(player, rival), (rival, player)}
            forfeit = rng.random() < unplayed
            games.append(Game(round, player, rival, rng.choice(list(Result)[3:6] if forfeit else OVER_THE_BOARD)))
    players = tuple(Player(f"Player {seat + 1}", 2700 - 900 * seat // size) for seat in range(size))
    return Tournament("Test Swiss", players, tuple(games), rounds, Format.SWISS, preset("fide-swiss"), tuple(byes))
