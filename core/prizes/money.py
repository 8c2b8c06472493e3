"""Amounts as an organiser types and reads them."""

import re
from decimal import Decimal

from ..errors import InputError
from ..words import quoted

_BETWEEN_AMOUNTS = re.compile(r",\s+|[\s;/]+")
# Three digits after a mark are thousands, and one or two are cents, in either convention.
_AMOUNT = re.compile(
    r"""
    [$€£]?
    (?P<whole> 0 | [1-9][0-9]{0,11} | [1-9][0-9]{0,2} (?P<mark>[.,']) [0-9]{3} (?:(?P=mark)[0-9]{3}){0,3} )
    (?: (?!(?P=mark)) [.,] (?P<cents>[0-9]{1,2}) )?
    [$€£]?
    """,
    re.VERBOSE,
)


def read_amounts(text: str) -> tuple[int, ...]:
    """The cents of `1,000 500 62.50`, or of `1.000; 500; 62,50`."""
    return tuple(_cents(word) for word in _BETWEEN_AMOUNTS.split(text) if word)


def _cents(word: str) -> int:
    amount = _AMOUNT.fullmatch(word)
    if amount is None:
        raise InputError(f"{quoted(word)} is not an amount. Put a space only between prizes, as in “1000 500 62.50”.")
    whole = re.sub(r"\D", "", amount["whole"])
    return int(Decimal(f"{whole}.{amount['cents'] or 0}") * 100)


def spell_amounts(amounts: tuple[int, ...]) -> str:
    return " ".join(money(cents).replace(",", "").removesuffix(".00") for cents in amounts)


def money(cents: int, currency: str = "") -> str:
    """`€1,250.00`, `CHF 62.50`."""
    gap = " " if currency[-1:].isalpha() else ""
    return f"{currency}{gap}{Decimal(cents) / 100:,.2f}"
