"""What a visitor has typed or chosen on the page of their own games."""

from dataclasses import dataclass, field

from core.services.accounts import Site, Wanted

USUAL = Wanted(Site.LICHESS)


@dataclass
class MyGamesChoices:
    typed: str = ""  # In the box, kept so that a slip can be corrected.
    form: Wanted = USUAL  # The site, the count and the speeds that the form shows.
    request: str | None = None  # The identity of the download that is awaited.
    games: str | None = None  # The identity of a library on the shelf,
    account: Wanted | None = None  # and what was asked of a site for it, unless it was uploaded.
    player: str | None = None  # None for the one in most games.
    notices: list[str] = field(default_factory=list)
    lost_games: bool = False  # Whether the last upload was gone from the shelf.
    breakdown: str = "Opening"

    def open(self, games: str | None, account: Wanted | None = None, player: str | None = None) -> None:
        self.games = games
        self.account = account
        self.player = player
        self.notices = []
        self.lost_games = False
