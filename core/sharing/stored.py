"""The stored form of what a link or a published version holds.

Stored data outlives the code: once a version is released, a change to these keys needs a new one and a migration.
"""

from dataclasses import replace

from ..odds import Settings
from ..odds.scenario import Scenario, open_boards
from ..services.lichess import reference
from ..tournament import OVER_THE_BOARD, Result, wire
from ..tournament import stored as tournaments
from ..versions import VERSION, Count, Data, Form, Wire, text_of
from .content import Broadcast, Content, within_limits

# Version 1 left these out.
_VERSION_1_SETTINGS = {"model": "fitted", "simulations": None, "seed": 0, "white_edge": 35.0, "curve": "logistic"}


class StoredSettings(Wire):
    model: str
    simulations: int | None
    seed: int
    white_edge: float
    curve: str


class StoredContent(Wire):
    """A snapshot has a `tournament`, and a followed event a `broadcast`."""

    kibitz: int
    settings: StoredSettings
    broadcast: str | None = None
    rules: wire.Rules | None = None
    rounds: Count | None = None
    stake: wire.Stake | None = None
    qualified: tuple[str, ...] = ()
    know_players: bool = True
    as_of: Count | None = None
    what_ifs: tuple[tuple[Count, Result], ...] = ()
    board_what_ifs: tuple[tuple[Count, Count, Result], ...] = ()
    tournament: wire.Tournament | None = None


def _from_version_1(data: Data) -> Data:
    data = data | {"settings": _VERSION_1_SETTINGS | data.get("settings", {})}
    if "rules" in data:
        data["rules"] = tournaments.preset_as_data(data["rules"])
    if "tournament" in data:
        data["tournament"] = tournaments.FORM.migrated(data["tournament"])
    return data


FORM = Form("event", "Ask for it again.", StoredContent, {1: _from_version_1})


def dumps(content: Content) -> str:
    stored = StoredContent(kibitz=VERSION, settings=_settings_to_wire(content.settings))
    if isinstance(content, Broadcast):
        stored.broadcast = content.reference
        stored.rules = tournaments.rules_to_wire(content.rules) if content.rules else None
        stored.rounds = content.rounds
        stored.stake = tournaments.stake_to_wire(content.stake) if content.stake else None
        stored.qualified = content.qualified
        stored.know_players = content.know_players
    else:
        stored.as_of = content.as_of
        stored.what_ifs = content.what_ifs
        stored.board_what_ifs = content.board_what_ifs
        stored.tournament = tournaments.to_wire(content.tournament)
    return text_of(stored)


def alike(one: Content, other: Content | None) -> bool:
    """Whether they would be stored as the same text."""
    return other is not None and dumps(one) == dumps(other)


def loads(text: str | bytes) -> Content:
    """What any release's `dumps` wrote. Raises `InputError` for anything else."""
    stored = FORM.read_text(text)
    settings = _settings_from_wire(stored.settings)
    if stored.broadcast is not None and stored.tournament is None:
        rules = tournaments.rules_from_wire(stored.rules) if stored.rules else None
        stake = tournaments.stake_from_wire(stored.stake) if stored.stake else None
        return Broadcast(
            reference(stored.broadcast), settings, rules, stored.rounds, stake, stored.qualified, stored.know_players
        )
    if stored.broadcast is not None or stored.tournament is None:
        raise FORM.damaged("it must hold either a tournament or a broadcast")
    if stored.tournament.kibitz != VERSION:
        raise FORM.damaged("its tournament is of another version")
    scenario = Scenario(tournaments.from_wire(stored.tournament), settings, stored.as_of)
    scenario = _with_what_ifs(within_limits(scenario), dict(stored.what_ifs))
    return _with_board_what_ifs(scenario, stored.board_what_ifs)


def _with_board_what_ifs(scenario: Scenario, what_ifs: tuple[tuple[int, int, Result], ...]) -> Scenario:
    if not what_ifs:
        return scenario
    boards = set(open_boards(scenario.actual))
    results = {(match, board): result for match, board, result in what_ifs}
    if not results.keys() <= boards or not set(results.values()) <= set(OVER_THE_BOARD):
        raise FORM.damaged("a what-if fits no board")
    return replace(scenario, board_what_ifs=tuple((*place, results[place]) for place in sorted(results)))


def _with_what_ifs(scenario: Scenario, what_ifs: dict[int, Result]) -> Scenario:
    games = scenario.actual.games
    for index, result in what_ifs.items():
        if index >= len(games) or not games[index].pending or result not in OVER_THE_BOARD:
            raise FORM.damaged("a what-if fits no game")
    return replace(scenario, what_ifs=tuple(sorted(what_ifs.items())))


def _settings_to_wire(settings: Settings) -> StoredSettings:
    white_edge = float(settings.white_edge)
    return StoredSettings(settings.model, settings.simulations, settings.seed, white_edge, settings.curve)


def _settings_from_wire(stored: StoredSettings) -> Settings:
    return Settings(stored.model, stored.simulations, stored.seed, stored.white_edge, stored.curve)
