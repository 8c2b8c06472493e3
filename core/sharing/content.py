"""What a link or a published version holds, as plain data: inputs and a seed, never results.

Stored data outlives the code. Never rename a key or change what a default means.
"""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..odds import Settings
from ..odds.forecast import most_runs
from ..odds.scenario import Scenario
from ..services.lichess import reference
from ..tournament import OVER_THE_BOARD, Result, preset, stored

_SETTINGS: dict[str, Any] = {"model": "fitted", "simulations": None, "seed": 0, "white_edge": 35.0, "curve": "logistic"}


@dataclass(frozen=True)
class Broadcast:
    """A Lichess broadcast to follow, and what the host knows better than it."""

    reference: str
    settings: Settings = field(default_factory=Settings)
    rules: str | None = None
    rounds: int | None = None


Content = Scenario | Broadcast


def to_data(content: Content) -> dict[str, Any]:
    data: dict[str, Any] = {
        "settings": {name: value for name, value in asdict(content.settings).items() if value != _SETTINGS[name]}
    }
    if isinstance(content, Broadcast):
        data |= {"broadcast": content.reference, "rules": content.rules, "rounds": content.rounds}
    else:
        data |= {"as_of": content.as_of, "what_ifs": content.what_ifs, "tournament": stored.to_data(content.tournament)}
    return {key: value for key, value in data.items() if value or value == 0}


def from_data(data: Any) -> Content:
    """Raises `InputError` for anything that `to_data` did not make."""
    try:
        settings = Settings(**_SETTINGS | data.get("settings", {}))
        if not all(
            type(number) is int
            for number in (settings.seed, settings.simulations or 0, data.get("as_of", 0), data.get("rounds", 0))
        ):
            raise ValueError("a count is not a whole number")
        if "broadcast" in data:
            return Broadcast(
                reference(data["broadcast"]),
                settings,
                data.get("rules") and preset(data["rules"]).name,
                data.get("rounds"),
            )
        scenario = within_limits(Scenario(stored.from_data(data["tournament"]), settings, data.get("as_of")))
        what_ifs = {index: Result(result) for index, result in data.get("what_ifs", ())}
        games = scenario.actual.games
        if not all(
            index >= 0 and games[index].pending and result in OVER_THE_BOARD for index, result in what_ifs.items()
        ):
            raise ValueError("a what-if fits no game")
        return replace(scenario, what_ifs=tuple(sorted(what_ifs.items())))
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"This is not a whole Kibitz event ({str(error)[:80]}). Ask for it again.") from error


def within_limits(scenario: Scenario) -> Scenario:
    """A link cannot start more work than its visitor could."""
    runs = scenario.settings.simulations
    return replace(
        scenario, settings=replace(scenario.settings, simulations=runs and min(runs, most_runs(scenario.tournament)))
    )
