"""What a visitor has typed or chosen on the page of their own games."""

import time
from dataclasses import dataclass, field

from core.services import accounts
from core.services.accounts import SPEEDS, USUAL_GAMES, Site, Wanted

TABS = ("Try again", "Patterns", "Worst moves")


@dataclass(frozen=True)
class Form:
    """What the form shows. It may hold a slip, so that the visitor can correct it."""

    typed: str = ""
    site: Site = Site.LICHESS
    most: int = USUAL_GAMES
    speeds: tuple[str, ...] = SPEEDS

    @classmethod
    def of(cls, account: Wanted) -> "Form":
        return cls(account.name, account.site, account.most, account.speeds)

    def wanted(self) -> Wanted:
        """The games that the form asks for. Raises `InputError` for a slip."""
        return accounts.wanted(self.typed, self.site, self.most, self.speeds)


@dataclass
class MyGamesChoices:
    form: Form = Form()
    handed_over: bool = False  # Whether another page has filled the form in.
    shows_form: bool = False  # Whether it is open above the games on show.
    request: str | None = None  # The identity of the download that is awaited.
    games: str | None = None  # The identity of a library in the store,
    account: Wanted | None = None  # and what was asked of a site for it, unless it was uploaded.
    player: str | None = None  # None for the one in most games.
    opened_at: float = 0.0
    notices: list[str] = field(default_factory=list)
    tab: str = TABS[0]
    breakdown: str = "Opening"

    def open(self, games: str | None, account: Wanted | None = None, player: str | None = None) -> None:
        self.games = games
        self.account = account
        self.player = player
        self.opened_at = time.monotonic()
        self.notices = []
        self.shows_form = False
