"""What the kit remembers of a visitor, on whichever page it is used."""

from collections import Counter
from dataclasses import dataclass, field

from core.sources import Source


@dataclass
class AddressHistory:
    met: set[int] = field(default_factory=set)  # A hash of each parameter with its text, as some texts are long.
    written: dict[str, str | None] = field(default_factory=dict)  # Each parameter's latest text.
    by_page: dict[str, dict[str, str]] = field(default_factory=dict)  # What each page keeps in the address.


@dataclass
class KitChoices:
    drawing_event: int | None = None  # A hash of the event that this run draws.
    drawn_event: int | None = None  # The same, for the last run that came to its end.
    widgets_on_page: set[str] = field(default_factory=set)  # Their keys, since the visitor came to this page.
    open_panels: dict[str, bool] = field(default_factory=dict)
    open_tabs: dict[str, str] = field(default_factory=dict)  # The label, by the key of its row of tabs.
    shown_in_full: dict[str, bool] = field(default_factory=dict)  # By the key of the long list.
    refused_text: dict[str, str] = field(default_factory=dict)  # By upload panel. It stays, to be corrected.
    unread: dict[str, tuple[Source, ...]] = field(default_factory=dict)  # Uploads whose reading has not ended.
    loads: Counter[str] = field(default_factory=Counter)  # By upload panel.
    uploads: Counter[str] = field(default_factory=Counter)  # By upload panel, the refused ones included.
