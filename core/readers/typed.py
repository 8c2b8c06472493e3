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

_GAME = re.compile(
    r"(?:\d{1,3}[.)] )?"  # The board.
    r"(?P<white>.+?) (?:[-–—]|vs?\.?) (?P<black>.+?),? "
    r"(?P<result>(?:1/2|[10½+-]) ?[-–:] ?(?:1/2|[10½+-])|\*)"
)
_PLAYER = re.compile(
    r"(?:\d{1,4}[.)]?[\s,;]+)?"  # The place in the list.
    r"(?:(?P<title>(?-i:W?[GIFC]M))[\s,]+)?"
    r"(?P<name>[^,]*?[^\W\d_][^,]*?(?:,[^,\d]+?)??)"
    r"(?-i:,? \([A-Z]{3}\))?"  # The federation.
    r"[\s,;:|(–-]+"
    r"(?P<ratings>\d{3,4}(?:[.,] ?\d\b)?(?:[\s,;/|]+\d{3,4}){0,2}|unrated)"
    r"\)?[\s,;|]*",
    re.I,
)
_EVENT_WORD = re.compile(r"\b(candidates|masters|open|cup|championship|tournament|chess)\b", re.I)
_WITH_FEDERATION = re.compile(r"(?P<name>.*[a-z].* .*) [A-Z]{3}")
_SEPARATORS = " ,;|"

# The patterns backtrack, so lines of these lengths and more are not tried.
_GAME_LINE_CHARACTERS = 200
_PLAYER_LINE_CHARACTERS = 150
_MATCH_PLAYERS = 2  # The smallest event, so a list this short has no line to spare for a title.
_BIRTH_YEARS = range(1920, 2030)  # Of anyone who may be playing.
_WIDEST_RATING_GAP = 250  # One player's classical and rapid ratings are seldom further apart.


def typed_results(lines: list[str]) -> list[Row] | None:
    """Lines such as `Ada King - Ben Ross 1-0`, as rows of White, Black and the result. Other lines stay whole.

    None unless at least half the written lines are games.
    """
    matches = [_match_if_short(_GAME, line, _GAME_LINE_CHARACTERS) for line in lines]
    games = [match for match in matches if match]
    written = [line for line in lines if line]
    if not games or len(games) < len(written) / 2:
        return None
    rows = []
    for line, match in zip(lines, matches, strict=True):
        rows.append([match["white"], match["black"], match["result"]] if match else [line])
    return rows


def read_typed_list(lines: list[str], source: str) -> Draft | None:
    """Lines such as `Caruana, Fabiano 2795`; a second and a third number are rapid and blitz ratings."""
    cleaned = [values.clean(line.replace('"', "")) for line in lines]
    lines = [line for line in cleaned if re.search(r"\w", line)]
    matches = [_match_if_short(_PLAYER, line, _PLAYER_LINE_CHARACTERS) for line in lines]
    if not _is_list_of_players(matches):
        return None
    draft = Draft(source)
    for number, (line, match) in enumerate(zip(lines, matches, strict=True), 1):
        place = f"{source}, line {number}"
        may_be_title = number == 1 and len(lines) > _MATCH_PLAYERS
        if may_be_title and (not match or _EVENT_WORD.search(line)):
            draft.name = line
            draft.notices.append(f"The first line, {quoted(line)}, was taken for the event's name.")
        elif match:
            draft.entrant(_player(match, place))
        elif re.search(r"\d", line):
            raise InputError(f"{place}: {quoted(line)} is not a name and a rating. Write it as “Ding, Liren 2734”.")
        else:
            draft.entrant(Player(line.strip(_SEPARATORS)))
    _drop_federations(draft)
    _take_birth_years(draft)
    return draft


def _match_if_short(pattern: re.Pattern[str], line: str, too_long: int) -> re.Match[str] | None:
    return pattern.fullmatch(line) if len(line) < too_long else None


def _is_list_of_players(matches: list[re.Match[str] | None]) -> bool:
    """Most lines must give a name and a rating. In a match, one of the two is enough."""
    if len(matches) == _MATCH_PLAYERS:
        return any(matches)
    players = [match for match in matches if match]
    return len(players) > len(matches) / 2


def _player(match: re.Match[str], place: str) -> Player:
    numbers = re.findall(r"\d{3,4}(?:\.\d)?", match["ratings"])
    ratings = (values.rating(number, place) for number in numbers)
    return Player(
        match["name"].strip(_SEPARATORS),
        rating=next(ratings, None),
        rapid=next(ratings, None),
        blitz=next(ratings, None),
        title=match["title"] or "",
    )


def _drop_federations(draft: Draft) -> None:
    """Three capitals after every name, where one alone might be a surname."""
    names = []
    for entrant in draft.entrants:
        match = _WITH_FEDERATION.fullmatch(entrant.player.name)
        if not match:
            return
        names.append(match["name"].rstrip(","))
    for entrant, name in zip(draft.entrants, names, strict=True):
        entrant.player = replace(entrant.player, name=name)


def _take_birth_years(draft: Draft) -> None:
    """Of two numbers, one that could always be a year and is far from the other is no rating."""
    firsts = [entrant.player.rating or 0 for entrant in draft.entrants]
    seconds = [entrant.player.rapid or 0 for entrant in draft.entrants]
    if not all(firsts) or not all(seconds):
        return
    first_is_year = all(number in _BIRTH_YEARS for number in firsts)
    second_is_year = all(number in _BIRTH_YEARS for number in seconds)
    if first_is_year == second_is_year:
        return
    gaps = [abs(first - second) for first, second in zip(firsts, seconds, strict=True)]
    if median(gaps) <= _WIDEST_RATING_GAP:
        return
    years = firsts if first_is_year else seconds
    ratings = seconds if first_is_year else firsts
    for entrant, year, rating in zip(draft.entrants, years, ratings, strict=True):
        entrant.player = replace(entrant.player, born=year, rating=rating, rapid=None)
    which = "first" if first_is_year else "second"
    draft.notices.append(f"The {which} number of each line was taken for a birth year.")
