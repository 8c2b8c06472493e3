"""What people type without a table: a list of players, or results."""

import re
from dataclasses import replace
from statistics import median

from ..errors import InputError
from ..tournament import Player
from ..words import quoted
from . import values
from .draft import Draft
from .tables.sheets import Row

_RESULT = re.compile(r"(?:\d{1,3}[.)] )?(.+?) (?:[-–—]|vs?\.?) (.+?),? ((?:1/2|[10½+-]) ?[-–:] ?(?:1/2|[10½+-])|\*)")
_BIRTH_YEARS = range(1920, 2030)
_TYPED = re.compile(
    r"(?:\d{1,4}[.)]?[\s,;]+)?(?:(?P<title>(?-i:W?[GIFC]M))[\s,]+)?"
    r"(?P<name>[^,]*?[^\W\d_][^,]*?(?:,[^,\d]+?)??)(?-i:,? \([A-Z]{3}\))?[\s,;:|(–-]+"
    r"(?P<ratings>\d{3,4}(?:[.,] ?\d\b)?(?:[\s,;/|]+\d{3,4}){0,2}|unrated)\)?[\s,;|]*",
    re.I,
)


def typed_results(lines: list[str]) -> list[Row] | None:
    """Lines such as `Ada King - Ben Ross 1-0`, as rows of White, Black and the result. Other lines stay whole."""
    matches = [_RESULT.fullmatch(line) if len(line) < 200 else None for line in lines]
    if sum(map(bool, matches)) < sum(map(bool, lines)) / 2 or not any(matches):
        return None
    return [list(match.groups()) if match else [line] for line, match in zip(lines, matches, strict=True)]


def read_typed_list(lines: list[str], source: str) -> Draft | None:
    """Lines such as `Caruana, Fabiano 2795`; a second and a third number are rapid and blitz ratings."""
    lines = [line for line in (values.clean(line.replace('"', "")) for line in lines) if re.search(r"\w", line)]
    matches = [_TYPED.fullmatch(line) if len(line) < 150 else None for line in lines]
    if sum(map(bool, matches)) <= len(lines) / 2 - (len(lines) == 2):
        return None
    draft = Draft(source)
    for number, (line, match) in enumerate(zip(lines, matches, strict=True), 1):
        if (
            number == 1
            and len(lines) > 2
            and (not match or re.search(r"\b(candidates|masters|open|cup|championship|tournament|chess)\b", line, re.I))
        ):
            draft.name = line
            draft.notices.append(f"The first line, {quoted(line)}, was taken for the event's name.")
        elif match:
            ratings = [
                values.rating(text, f"{source}, line {number}")
                for text in re.findall(r"\d{3,4}(?:\.\d)?", match["ratings"])
            ]
            rating, rapid, blitz = [*ratings, None, None, None][:3]
            draft.entrant(Player(match["name"].strip(" ,;|"), rating, rapid, blitz, title=match["title"] or ""))
        elif re.search(r"\d", line):
            raise InputError(
                f"{source}, line {number}: {quoted(line)} is not a name and a rating. Write it as “Ding, Liren 2734”."
            )
        else:
            draft.entrant(Player(line.strip(" ,;|")))
    _drop_federations(draft)
    _take_birth_years(draft)
    return draft


def _drop_federations(draft: Draft) -> None:
    """Three capitals after every name, where one alone might be a surname."""
    if all(re.fullmatch(r".*[a-z].* .* [A-Z]{3}", entrant.player.name) for entrant in draft.entrants):
        for entrant in draft.entrants:
            entrant.player = replace(entrant.player, name=entrant.player.name[:-4].rstrip(","))


def _take_birth_years(draft: Draft) -> None:
    """Of two numbers, one that could always be a year and is far from the other is no rating."""
    numbers = [(entrant.player.rating or 0, entrant.player.rapid or 0) for entrant in draft.entrants]
    years = [place for place in (0, 1) if all(pair[place] in _BIRTH_YEARS for pair in numbers)]
    if len(years) == 1 and all(map(all, numbers)) and median(abs(a - b) for a, b in numbers) > 250:
        for entrant, pair in zip(draft.entrants, numbers, strict=True):
            entrant.player = replace(entrant.player, born=pair[years[0]], rating=pair[1 - years[0]], rapid=None)
        draft.notices.append(f"The {('first', 'second')[years[0]]} number of each line was taken for a birth year.")
