"""Recognises the usual column names.

A *role* is a field such as `rating`. In a table of games, the second player's fields are `rating2` and so on.
"""

import re
from collections import defaultdict
from functools import lru_cache

from ..assembly.names import words
from ..values import by_spelling
from .sheets import Row

Columns = dict[str, int]
_OF_A_PLAYER = {
    "name": (
        "name names player players playername fullname spieler nombre nom joueur jugador participant teilnehmer "
        "username"
    ),
    "surname": "surname lastname familyname last nachname",
    "forename": "forename firstname givenname first vorname",
    "number": (
        "no nr num number sno snr stno startno startnumber startingrank seed pair pairnum pairno pairingnumber id"
    ),
    "rating": (
        "rating ratings rtg elo rtgi irtg fiderating fideelo eloi rate ratepre pre prerating ratingpre ratingbefore "
        "oldrating standard std classical classicalrating standardrating liverating live startrating initialrating "
        "preelo uscfrating rtng"
    ),
    "fide": "fide",  # A rating or an id.
    "national": "rtgn nrtg elon dwz nwz ecf uscf nationalrating grade",
    "rapid": "rapid rapidrating rapidelo rtgrapid ratingrapid",
    "blitz": "blitz blitzrating blitzelo rtgblitz ratingblitz",
    "official": "ratepost post postrating ratingpost ratingafter newrating rtgnew postelo",
    "fide_id": "fideid idfide fideno fidenumber",
    "title": "title tit titel",
    "born": "born birthyear yearofbirth yob birthdate dateofbirth dob birthday",
    "k": "k kfactor",
    "games": "priorgames earliergames previousgames",
    "points": "pts points point score total totalpoint totalpoints totalscore tot pkt punkte puntos ptos",
}
_OF_A_ROW = {
    "round": "round rd rnd roundno roundnumber roundnum runde ronda ronde",
    "result": "result results res outcome roundstatus ergebnis erg resultado resultat gameresult wld wdl",
    "winner": "winner",
    "colour": "colour color col clr side farbe pieces wb bw couleur",
    "date": "date datum fecha day played dateplayed gamedate",
    "event": "event tournament eventname tournamentname",
    "section": "section division group",
    "rank": "rk rank place pos position pl rg rang",
    "tiebreak": "tb1 wtg1 des1",
}
_FIELDS = by_spelling(_OF_A_PLAYER | _OF_A_ROW)
_LIST_DATE = re.compile(r"(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})(?:20)?\d\d|20\d\d")
_COLOURS = ("white|weiss|blancas|blancs?|w", "black|schwarz|negras|noirs?|b")
_SIDES = ("player(?:1|a|one)|p1|home|1", "player(?:2|b|two)|p2|away|opponents?|opp|gegner|versus|vs|against|2")


def recognise(header: Row) -> Columns:
    """Each role's column. `coloured` is among them if the header says that the first player had White."""
    columns: Columns = {}
    unsided = defaultdict(list)
    for place, cell in enumerate(header):
        field, side, coloured = _parse(cell)
        if field and side is None:
            unsided[field].append(place)
        elif field:
            columns.setdefault(field + ("2" if side else ""), place)
            if coloured and field in ("name", "number"):
                columns["coloured"] = place
    # A pairing list repeats its columns, White's first.
    if len(unsided["name"]) > 1 and header[unsided["name"][0]] == header[unsided["name"][1]]:
        columns["name2"] = columns["coloured"] = unsided["name"][1]
    two_sided = not columns.keys().isdisjoint({"name2", "number2"})
    second_first = columns.get("name2", len(header)) < columns.get("name", 0)
    for field, found in unsided.items():
        places = found[::-1] if second_first else found
        if places and not (field == "number" and len(places) == 1 and "coloured" in columns):
            columns.setdefault(field, places[0])
        if two_sided and field in _OF_A_PLAYER and len(places) > 1:
            columns.setdefault(field + "2", places[1])
    return columns


@lru_cache(maxsize=4096)
def _parse(cell: str) -> tuple[str | None, int | None, bool]:
    """The field, the side that it belongs to, and whether that side is a colour."""
    if len(cell) > 40 or not re.search(r"[^\W\d_]|#", cell):
        return None, None, False
    text = "no" if cell == "#" else "".join(words(re.sub(r"(?<=\w)\s*[(\[].*[)\]]$", "", cell).replace("#", " no")))
    if text in _FIELDS:
        return _FIELDS[text], None, False
    for coloured, sides in ((True, _COLOURS), (False, _SIDES)):
        for side, pattern in enumerate(sides):
            if len(text) > 1 and re.fullmatch(pattern, text):
                return "name", side, coloured
            for rest in (re.sub(f"^(?:{pattern})", "", text), re.sub(f"(?:{pattern})$", "", text)):
                if _FIELDS.get(rest) in _OF_A_PLAYER and len(rest) > 1:
                    return _FIELDS[rest], side, coloured
                if _FIELDS.get(rest) == "result":
                    return "points" if side else "result", side, coloured
    if _FIELDS.get(undated := _LIST_DATE.sub("", text)) in ("rating", "rapid", "blitz"):
        return _FIELDS[undated], None, False
    own = _FIELDS.get(text.removeprefix("player").removeprefix("my"))
    return own, None, False
