"""A tournament from the tags of a PGN."""

import datetime
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from .. import limits
from ..errors import InputError
from ..pgn import comments
from ..pgn.movetext import raw_games
from ..pgn.records import Record, split_records
from ..pgn.time_controls import FideTime, fide_time
from ..tournament import Format, Kind, Player, Result, Speed
from ..tournament.doubts import Answer, Doubt
from ..words import counted, listed, quoted
from . import values
from .asking import Notes, ask, confirm, keyed
from .captions import is_chapter, kind_named
from .draft import Draft, Entrant, Pairing
from .positions import position_of

NOT_RELAYED = "unrelayed"  # Starts the id of the question about a game with a winner and no moves.
_ROUND_NAME = re.compile(r"\b(?:round|game|rd|runde|ronda)[ -]?(?P<round>\d{1,3})\b", re.I)
_BROADCAST_EVENT = re.compile(r"/broadcast/(?P<event>[\w-]{2,})/")
_BROADCAST_ROUND = re.compile(r"/broadcast/[\w-]+/(?P<round>[\w-]+)/")
_FINAL_RESULT = re.compile(r"(?:^|[\s})])(?P<result>1-0|0-1|(?:1/2|½)-(?:1/2|½|0)|0-(?:1/2|½))\s*$")
_UNPLAYED = re.compile(r"unplayed|forfeit|default|no.?show", re.I)
_SQUARE = re.compile(r"[a-h][1-8]")
_SECOND_MOVE = re.compile(r"\s2\.\s?[a-hNBRQK]")
_CLOCK = re.compile(r"%clk (\d{1,2}):(\d\d):(\d\d)")
_ONLINE = re.compile(r"lichess\.org/(?:game/)?\w{8}\b|chess\.com", re.I)  # There a time control is always in seconds.
_LICHESS_GAME = re.compile(r"https://lichess\.org/(?:game/)?\w{8}(?:/white|/black)?")
_LICHESS_SWISS = re.compile(r"lichess\.org/swiss/(?P<id>\w{8})")
_NO_SWISS = re.compile(r"(rated|casual) .*game|.*\b(arena|simul|battle)\b|.*lichess\.org/tournament/", re.I)
_EVENT_TYPES = {"swiss": Format.SWISS, "k.o.": Format.KNOCKOUT, "tourn": Format.ROUND_ROBIN}
_STANDARD_CHESS = ("", "standard", "normal", "chess")
_DECISIVE = (Result.WHITE_WINS, Result.BLACK_WINS)
_DOUBLE_FORFEITS = ("-/-", "-:-", "---")

# All that `_billing` and `_entrant` read.
_BILLING_TAGS = (
    *("Event", "BroadcastName", "Section", "StudyName", "GameURL", "Site"),
    *("Round", "Date", "UTCDate", "EventDate", "TimeControl"),
)
_DETAILS = ("", "Elo", "Rating", "USCF", "FideId", "Title", "Fed", "Federation", "Country", "Team")
_PLAYER_TAGS = {side: tuple(side + detail for detail in _DETAILS) for side in ("White", "Black")}
_Tags = tuple[str | None, ...]

_REMEMBERED_BILLINGS = 1_000  # Where each game has its own address or board, they are of no use.
_MOST_SPELLINGS = limits.PLAYERS + 1  # A bye has a name too.
_RESULT_WITHIN = 40  # Characters from the end of the moves: a result and the spaces after it.
_FIRST_CLOCK_WITHIN = 300  # Characters from their start: a later clock has run down.
_ONE_MOVE_WITHIN = 200  # Characters: a move, its clock and a remark.
_CLOCK_SLACK_MINUTES = 2  # The first reading has had an increment, and a moment's thought.


class NoPlayers(InputError):
    """A PGN of positions or lines, and not of games."""


class _Billing(NamedTuple):
    """What a game's tags say of its occasion. Many games share one, so it is worked out once."""

    event: str
    round: int | None
    part: int | None
    subpart: str
    date: datetime.date | None
    kind: Kind
    named_armageddon: bool
    control: FideTime | None
    named_speed: Speed | None


class _Nameless(NamedTuple):
    number: int
    has_result: bool


def read_pgn(chunks: Iterable[str], source: str, wanted: str | None = None) -> list[Draft]:
    """One draft for each event that the file names. Reading stops once an event that may be `wanted` is too large."""
    return read_records(split_records(chunks), source, wanted)


def read_records(records: Iterable[Record], source: str, wanted: str | None = None) -> list[Draft]:
    """The drafts of a PGN file that has been split into its games."""
    drafts: dict[str, Draft] = {}
    nameless = []
    billings: dict[_Tags, _Billing] = {}
    entrants: dict[tuple[str, _Tags], Entrant | None] = {}
    faults: list[str] = []
    fields: dict[str, set[str]] = defaultdict(set)
    blanks = []
    # Playing through moves is slow, and a round in progress comes last.
    unfinished: deque[tuple[Pairing, Record]] = deque(maxlen=limits.LIVE_POSITIONS)
    not_relayed: dict[str, list[Pairing]] = defaultdict(list)
    for record in records:
        if not record.header:
            continue
        if not (record.tag("White") and record.tag("Black")) and not _is_bye(record):
            nameless.append(_Nameless(record.number, _tagged_result(record) is not Result.PENDING))
            continue
        billing_tags = tuple(map(record.tags.get, _BILLING_TAGS))
        if billing_tags not in billings:
            billings = billings if len(billings) < _REMEMBERED_BILLINGS else {}
            billings[billing_tags] = _billing(record)
        billing = billings[billing_tags]
        name = billing.event
        event = name.casefold()
        if event not in drafts:
            drafts[event] = _empty_draft(record, source, name)
        draft = drafts[event]
        if not wanted:
            limits.enforce(len(drafts), limits.EVENTS, "events", "Export one event, or name it with --event.")
        keys = {side: (event, tuple(map(record.tags.get, tags))) for side, tags in _PLAYER_TAGS.items()}
        count = len(draft.pairings) + len(faults)
        has_grown = count > limits.GAMES or keys["White"] not in entrants or keys["Black"] not in entrants
        if has_grown and (wanted or "").casefold() in event:
            _refuse_crowd(record, fields[event], count)
        try:
            sides = []
            for side, key in keys.items():
                if key not in entrants:
                    entrants[key] = _entrant(record, side, draft)
                sides.append(entrants[key])
            pairing = _pairing(record, draft, billing, *sides)
        except InputError as error:
            faults.append(str(error))
            continue
        draft.pairings.append(pairing)
        if pairing.result is Result.PENDING and _has_moves(record):
            unfinished.append((pairing, record))
        elif pairing.result is Result.PENDING and not pairing.round:
            blanks.append(pairing)
        elif pairing.black and pairing.result in _DECISIVE and _was_not_relayed(record):
            not_relayed[event].append(pairing)
    if faults:
        raise _unreadable(source, faults)
    if not drafts:
        raise NoPlayers(f"No game in {source} names both players. Add White and Black tags.")
    for pairing, record in unfinished:
        pairing.position = position_of(record)
    for draft in drafts.values():
        _rate_abridged_games(draft.pairings)
    for event, games in not_relayed.items():
        _ask_about_forfeits(games, drafts[event].notices)
    notices: Notes = [*_drop_titles(list(drafts.values()), blanks)]
    if nameless:
        numbers = listed(record.number for record in nameless)
        finding = f"Left out {counted(len(nameless), 'game')} without both players' names: number {numbers}."
        if any(record.has_result for record in nameless):
            confirm(notices, "nameless", finding, "If they were played, add the names.", blocks_verdicts=True)
        else:
            notices.append(finding)
    events = [draft for draft in drafts.values() if draft.pairings]
    for draft in events:
        draft.notices += notices
    return events


def _rate_abridged_games(pairings: list[Pairing]) -> None:
    """Rate the games of a file that has cut them short.

    Where most decisive games end after one move, the file has cut them short, and nobody failed to come.
    """
    decisive = [game for game in pairings if game.result in _DECISIVE]
    if 2 * sum(not game.rated for game in decisive) > len(decisive):
        for game in decisive:
            game.rated = True


def _is_bye(record: Record) -> bool:
    """Whether the game names one player, and its `Termination` says that they had a bye."""
    return bool(record.tag("White", "Black")) and values.is_bye(record.tag("Termination"))


def _ask_about_forfeits(games: list[Pairing], notices: Notes) -> None:
    """Changes a broadcast's games that have a winner and no moves into forfeits, if the user says that they were."""
    places = listed((game.place for game in games), most=3)
    question = f"The broadcast has a winner but no moves for {counted(len(games), 'game')}: {places}. What happened?"
    choices = (Answer("played", "Played, but not relayed"), Answer("forfeited", "Forfeited"))
    players = [entrant for game in games for entrant in (game.white, game.black) if entrant]
    if ask(notices, Doubt(NOT_RELAYED, question, choices, "played"), players) == "forfeited":
        for game in games:
            game.result = game.result.by_forfeit


def _refuse_crowd(record: Record, field: set[str], games: int) -> None:
    """Adds the game's players to the field. An id counts once, however its owner is spelt."""
    for side in ("White", "Black"):
        field.add(record.tag(f"{side}FideId").lstrip("0") or record.tag(side))
    if len(field) > _MOST_SPELLINGS or games > limits.GAMES:
        raise InputError(
            f"By game {record.number:,}, one event is past the limit of {limits.PLAYERS:,} players or "
            f"{limits.GAMES:,} games. Load one section or event at a time."
        )


def _drop_titles(drafts: list[Draft], blanks: list[Pairing]) -> list[str]:
    """Takes out the records that only hold a title, and returns a notice of them.

    Such a record is blank: no moves, result or round. Its "players" are unrated and in no real game, and unlike the
    games it lacks an event or a round.
    """
    if not blanks:
        return []
    games = [game for draft in drafts for game in draft.pairings]
    appearances = Counter(entrant.player.name for game in games for entrant in (game.white, game.black) if entrant)
    in_blanks = Counter(entrant.player.name for game in blanks for entrant in (game.white, game.black) if entrant)

    def has_strangers(game: Pairing) -> bool:
        players = [entrant.player for entrant in (game.white, game.black) if entrant]
        never_play = all(appearances[player.name] == in_blanks[player.name] and not player.rating for player in players)
        return len(players) == 2 and never_play and any(appearances[player.name] == 1 for player in players)

    suspects = set(filter(has_strangers, blanks))
    real_games = [game for game in games if game not in suspects]
    real_events = [draft for draft in drafts if not suspects.issuperset(draft.pairings)]
    if not real_games:
        return []
    titles = []
    games_have_rounds = all(game.round for game in real_games)
    for draft in drafts:
        if games_have_rounds or not (draft.name or draft in real_events):
            own_titles = [game for game in draft.pairings if game in suspects]
            strangers = {entrant for game in own_titles for entrant in (game.white, game.black)}
            draft.pairings = [game for game in draft.pairings if game not in suspects]
            draft.entrants = [entrant for entrant in draft.entrants if entrant not in strangers]
            titles += [game.place for game in own_titles]
    return [(f"Skipped as a title, with no moves, round or result: {listed(titles)}.")] if titles else []


def _unreadable(source: str, faults: list[str]) -> InputError:
    first, *others = faults
    more = f" {counted(len(others), 'more game')} cannot be read either." if others else ""
    return InputError(f"{source}, {first}{more}")


def _empty_draft(record: Record, source: str, name: str) -> Draft:
    event_type, _, _ = record.tag("EventType").lower().partition(" ")  # As in "swiss (rapid)".
    rounds = values.whole_number(record.tag("EventRounds"))
    variant = record.tag("Variant").lower() not in _STANDARD_CHESS
    draft = Draft(source, name, format=_EVENT_TYPES.get(event_type), rounds=rounds, variant=variant)
    draft.for_teams = event_type.startswith("team")
    draft.by_game_points = event_type.startswith("schev")
    _note_lichess_swiss(record, source, draft.notices)
    return draft


def _note_lichess_swiss(record: Record, source: str, notices: Notes) -> None:
    """Ask about what may be an export of a Lichess Swiss.

    An export of a Swiss has only its name in `Event`, so it is known by being nothing else from Lichess.
    """
    event = record.tag("Event")
    swiss = _LICHESS_SWISS.search(f"{event} {record.tag('Site')}")
    may_be_swiss = event and _LICHESS_GAME.fullmatch(record.tag("Site")) and not _NO_SWISS.match(event)
    if not swiss and not may_be_swiss:
        return
    is_named_so = swiss or source.startswith("lichess_swiss_")
    opening = "This is a Swiss on Lichess, whose" if is_named_so else "If this is a Swiss on Lichess, its"
    address = f"lichess.org/swiss/{swiss['id'] if swiss else 'ID'}.trf"
    finding = f"{opening} PGN lacks the byes and forfeits, so some scores may be too low."
    cure = f"The TRF has them: download it from the tournament's page ({address}), and load that instead."
    confirm(notices, "lichess", finding, cure, blocks_verdicts=bool(is_named_so))


def _event_name(record: Record) -> str:
    return values.clean(f"{_name_without_section(record)} {record.tag('Section')}")


def _name_without_section(record: Record) -> str:
    """A broadcast's `Event` changes from game to game; its `BroadcastName` and address do not."""
    if broadcast := record.tag("BroadcastName"):
        return broadcast
    event = record.tag("Event")
    if event and not is_chapter(event):
        return event
    address = _BROADCAST_EVENT.search(record.tag("GameURL", "Site"))
    return address["event"].replace("-", " ").title() if address else ""


def _billing(record: Record) -> _Billing:
    stage = _stage(record)
    round, part = values.round_and_part(record.tag("Round"))
    return _Billing(
        event=_event_name(record),
        round=round or _round_named_in(stage),
        part=part,
        subpart="".join(record.tag("Round").split(".")[2:]),
        date=values.date(record.tag("Date", "UTCDate", "EventDate")),
        kind=kind_named(stage),
        named_armageddon="armageddon" in stage.lower(),
        control=_time_control(record),
        named_speed=values.speed_named(_round_names(record)),
    )


def _pairing(record: Record, draft: Draft, billing: _Billing, white: Entrant | None, black: Entrant | None) -> Pairing:
    result = _result(record, draft, [entrant for entrant in (white, black) if entrant])
    if white is None:  # Whoever has a bye stands as White.
        white = black
        black = None
        result = result.reversed
    if white is None:
        raise InputError(f"{record.label} has two byes and no player. Remove it.")
    minutes, allotted = _time(record, billing.control)
    pairing = Pairing(
        record.label,
        white,
        black,
        result,
        round=billing.round,
        part=billing.part,
        subpart=billing.subpart,
        date=billing.date,
        kind=billing.kind,
        minutes=minutes,
        allotted=allotted,
        named_armageddon=billing.named_armageddon,
        named_speed=billing.named_speed,
        board=values.whole_number(record.tag("Board")),
        opening=record.movetext[:_FIRST_CLOCK_WITHIN],
        rated=not (result in _DECISIVE and _ends_after_one_move(record)),
    )
    if result is Result.PENDING and "%eval" in record.movetext:
        _take_last_evaluation(record, pairing)
    return pairing


def _stage(record: Record) -> str:
    """All the words that may say which round a game is in: a broadcast's are in its address, a study's in its name."""
    chapter, _, _ = record.tag("Event").partition(":")
    return f"{chapter} {_round_names(record)}"


def _round_names(record: Record) -> str:
    address = _BROADCAST_ROUND.search(record.tag("GameURL", "Site"))
    broadcast_round = address["round"] if address else ""
    return " ".join((record.tag("Round"), record.tag("StudyName"), broadcast_round))


def _round_named_in(stage: str) -> int | None:
    match = _ROUND_NAME.search(stage)
    if not match:
        return None
    return int(match["round"]) or None


def _take_last_evaluation(record: Record, pairing: Pairing) -> None:
    game = next(raw_games(record.movetext))
    for ply, move in enumerate(game.moves, 1):
        evaluation = comments.evaluation(move.comment)
        if evaluation is not None:
            pairing.evaluation = evaluation
            pairing.ply = ply


def _entrant(record: Record, side: str, draft: Draft) -> Entrant | None:
    """The player of one side, or None for a bye."""
    name = values.clean(record.tag(side))
    if not name or values.is_bye(name):
        return None
    fide_id = record.tag(f"{side}FideId").lstrip("0")
    player = Player(
        name,
        _rating(record, side, draft),
        fide_id=fide_id if fide_id.isdigit() else "",
        title=record.tag(f"{side}Title"),
        federation=values.federation(record.tag(f"{side}Fed", f"{side}Federation", f"{side}Country")),
    )
    return draft.entrant(player, team=values.clean(record.tag(f"{side}Team")))


def _rating(record: Record, side: str, draft: Draft) -> int | None:
    text = record.tag(f"{side}Elo", f"{side}Rating", f"{side}USCF")
    try:
        return values.rating(values.clean(text), record.label)
    except InputError:
        draft.notices.append(f"{record.label}: {quoted(record.tag(f'{side}Elo'))} is not a rating, and was ignored.")
        return None


def _result(record: Record, draft: Draft, players: list[Entrant]) -> Result:
    """The tag's result, or where that gives none, the one after the moves."""
    tagged = _tagged_result(record)
    final = _final_result(record)
    if tagged is None and final is None:
        raise InputError(
            f"{record.label}: {quoted(record.tag('Result'))} is not a result. Write 1-0, 0-1, 1/2-1/2 or *."
        )
    if tagged is None or tagged is Result.PENDING:
        result = final or Result.PENDING
    else:
        result = tagged
        if final and final.shares != tagged.shares:
            result = _asked_result(record, tagged, final, draft.notices, players)
    return result.by_forfeit if _is_forfeit(record) else result


def _asked_result(record: Record, tagged: Result, final: Result, notices: Notes, players: list[Entrant]) -> Result:
    finding = f"{record.label} is tagged {tagged} but its moves end {final}."
    doubt = Doubt(
        keyed("result", [record.tag(tag) for tag in ("White", "Black", "Round")]),
        f"{finding} Which is right?",
        (Answer("tag", str(tagged)), Answer("moves", str(final))),
        "tag",
        f"{finding} We count {tagged}.",
        blocks_verdicts=True,
        points=1,
    )
    return tagged if ask(notices, doubt, players) == "tag" else final


def _tagged_result(record: Record) -> Result | None:
    as_written = record.tags.get("Result", "")
    if as_written in _DOUBLE_FORFEITS:
        return Result.BOTH_FORFEIT
    return values.result(record.tag("Result") or "*") or values.result(as_written)


def _final_result(record: Record) -> Result | None:
    ending = _FINAL_RESULT.search(record.movetext[-_RESULT_WITHIN:])
    return values.result(ending["result"]) if ending else None


def _has_moves(record: Record) -> bool:
    return _SQUARE.search(record.movetext) is not None


def _ends_after_one_move(record: Record) -> bool:
    """FIDE rates a game only if both players have made a move (B.02, 5.1)."""
    if len(record.movetext) > _ONE_MOVE_WITHIN or _SECOND_MOVE.search(record.movetext) or not _has_moves(record):
        return False
    return len(next(raw_games(record.movetext)).moves) == 1


def _was_not_relayed(record: Record) -> bool:
    """Lichess calls a game "Unplayed" if it got a result and no moves, which a failed board also causes."""
    is_broadcast = bool(record.tag("BroadcastName")) or "/broadcast/" in record.tag("GameURL", "Site")
    return is_broadcast and record.tag("Termination") == "Unplayed" and not _UNPLAYED.search(record.movetext)


def _is_forfeit(record: Record) -> bool:
    if _has_moves(record) or _was_not_relayed(record):
        return False
    termination = record.tag("Termination")
    if "time" in termination.lower():  # A "time forfeit" was played.
        return False
    return _UNPLAYED.search(termination + record.movetext) is not None


def _time(record: Record, control: FideTime | None) -> tuple[float | None, float | None]:
    """The minutes on the clock, and those allotted.

    The first clock reading is surer than `FideTime`, which broadcasts copy from game to game.
    """
    clock = _CLOCK.search(record.movetext[:_FIRST_CLOCK_WITHIN])
    if not clock:
        return control or (None, None)
    hours, minutes, seconds = map(int, clock.groups())
    on_clock = round(hours * 60 + minutes + seconds / 60)
    if control and abs(control.minutes - on_clock) <= _CLOCK_SLACK_MINUTES:
        return on_clock, control.allotted
    return on_clock, None


def _time_control(record: Record) -> FideTime | None:
    text = record.tag("TimeControl")
    return fide_time(text, in_seconds=bool(_ONLINE.search(record.tag("Site")))) if text else None
