"""A tournament from the tags of a PGN."""

import re
from collections.abc import Iterable

from ..errors import InputError
from ..pgn import comments
from ..pgn.movetext import raw_games
from ..pgn.records import Record, split_records
from ..tournament import Format, Kind, Player, Result
from ..words import counted, listed, quoted
from . import values
from .draft import Draft, Entrant, Pairing

_PLAYOFF = re.compile(r"tie[- ]?breaks?|play[- ]?offs?|sudden[- ]death|\bTB\b", re.I)
_ROUND_NAME = re.compile(r"\b(?:round|game|rd|runde|ronda)[ -]?(\d{1,3})\b", re.I)
_CHAPTER = re.compile(r"(round|game|rd|tie-?break|play-?off|armageddon)\b[^:]*: .+ - .+", re.I)
_TYPES = {"swiss": Format.SWISS, "k.o.": Format.KNOCKOUT, "tourn": Format.ROUND_ROBIN}


def read_pgn(chunks: Iterable[str], source: str) -> list[Draft]:
    """One draft for each event that the file names."""
    drafts: dict[str, Draft] = {}
    nameless, unreadable = [], []
    for record in split_records(chunks):
        if not record.header:
            continue
        if not (record.tag("White") and record.tag("Black")):
            nameless.append(record.number)
            continue
        name = _event_name(record)
        if (draft := drafts.get(name.casefold())) is None:
            draft = drafts[name.casefold()] = Draft(source, name, rounds=values.whole_number(record.tag("EventRounds")))
            draft.format = _TYPES.get(record.tag("EventType").lower().partition(" ")[0])
        try:
            draft.pairings.append(_pairing(record, draft))
        except InputError as error:
            unreadable.append(str(error))
    if unreadable:
        more = f" {counted(len(unreadable) - 1, 'more game')} cannot be read either." if unreadable[1:] else ""
        raise InputError(f"{source}, {unreadable[0]}{more}")
    if not drafts:
        raise InputError(f"No game in {source} names both players. Add White and Black tags.")
    for draft in drafts.values() if nameless else ():
        draft.notices.append(
            f"Left out {counted(len(nameless), 'game')} without both players' names: number {listed(nameless)}."
        )
    return list(drafts.values())


def _event_name(record: Record) -> str:
    """A broadcast's `Event` changes from game to game; its `BroadcastName` and address do not."""
    event = record.tag("Event")
    address = re.search(r"/broadcast/([\w-]{2,})/", record.tag("GameURL", "Site"))
    name = record.tag("BroadcastName") or ("" if _CHAPTER.fullmatch(event) else event)
    name = name or (address[1].replace("-", " ").title() if address else "")
    return values.clean(" ".join((name, record.tag("Section"))))


def _pairing(record: Record, draft: Draft) -> Pairing:
    place = record.label
    white, black = (_entrant(record, side, draft) for side in ("White", "Black"))
    result = _result(record, draft)
    if white is None:
        white, black, result = black, None, result.reversed
    if white is None:
        raise InputError(f"{place} has two byes and no player. Remove it.")
    # A broadcast's round is named in its address, and a study's in its name.
    slug = re.search(r"/broadcast/[\w-]+/([\w-]+)/", record.tag("GameURL", "Site"))
    stage = " ".join(
        (record.tag("Event").partition(":")[0], record.tag("Round"), record.tag("StudyName"), slug[1] if slug else "")
    )
    round, part = values.round_and_part(record.tag("Round"))
    if round is None and (named := _ROUND_NAME.search(stage)):
        round = int(named[1]) or None
    kind = (
        Kind.PLAYOFF if _PLAYOFF.search(stage) else Kind.ARMAGEDDON if "armageddon" in stage.lower() else Kind.REGULAR
    )
    date = values.date(record.tag("Date", "UTCDate", "EventDate"))
    pairing = Pairing(place, white, black, result, round, part, date, kind, _minutes(record))
    if result is Result.PENDING and "%eval" in record.movetext:
        for ply, move in enumerate(next(raw_games(record.movetext)).moves, 1):
            if (evaluation := comments.evaluation(move.comment)) is not None:
                pairing.evaluation, pairing.ply = evaluation, ply
    return pairing


def _entrant(record: Record, side: str, draft: Draft) -> Entrant | None:
    name = values.clean(record.tag(side))
    if values.is_bye(name):
        return None
    try:
        rating = values.rating(values.clean(record.tag(f"{side}Elo", f"{side}Rating", f"{side}USCF")), record.label)
    except InputError:
        rating = None
        draft.notices.append(f"{record.label}: {quoted(record.tag(f'{side}Elo'))} is not a rating, and was ignored.")
    fide_id = record.tag(f"{side}FideId").lstrip("0")
    return draft.entrant(
        Player(name, rating, fide_id=fide_id if fide_id.isdigit() else "", title=record.tag(f"{side}Title"))
    )


def _result(record: Record, draft: Draft) -> Result:
    tagged = values.result(record.tag("Result") or "*") or values.result(record.tags.get("Result", ""))
    if record.tags.get("Result") in ("-/-", "-:-", "---"):
        tagged = Result.BOTH_FORFEIT
    ending = re.search(r"(?:^|[\s})])(1-0|0-1|1/2-1/2|½-½)\s*$", record.movetext[-40:])
    final = values.result(ending[1]) if ending else None
    if tagged is None and final is None:
        raise InputError(
            f"{record.label}: {quoted(record.tag('Result'))} is not a result. Write 1-0, 0-1, 1/2-1/2 or *."
        )
    if final and tagged and tagged is not Result.PENDING and final.shares != tagged.shares:
        draft.notices.append(f"{record.label} is tagged {tagged} but its moves end {final}. The tag was used.")
    result = tagged if tagged and tagged is not Result.PENDING else final or Result.PENDING
    moveless = not re.search(r"[a-h][1-8]", record.movetext)
    if (
        moveless
        and re.search(r"unplayed|forfeit|default|no.?show", record.tag("Termination") + record.movetext, re.I)
        and "time" not in record.tag("Termination").lower()
    ):
        return result.by_forfeit
    return result


def _minutes(record: Record) -> float | None:
    """The first clock reading is surer than `TimeControl`, which broadcasts copy from game to game."""
    if clock := re.search(r"%clk (\d{1,2}):(\d\d):(\d\d)", record.movetext[:300]):
        return round(int(clock[1]) * 60 + int(clock[2]) + int(clock[3]) / 60)
    control = re.fullmatch(r"(?:\d+/)?(\d{3,5})(?:[+:].*)?", record.tag("TimeControl"))
    return int(control[1]) / 60 if control and int(control[1]) >= 180 else None
