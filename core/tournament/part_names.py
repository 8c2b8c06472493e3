"""What a table's name says of its being only a part of an event: one group, or the first stage."""

import re

from .model import Format, Tournament

_GROUP = re.compile(
    r"\b(?:(?P<pool>pool|poule)|group|groupe|gruppe|groep|grupo|grupa|gruppo|girone|группа|grp|gp(?=(?-i:[A-H])\b))"
    r"(?:[ ._-]+|(?-i:(?=[A-H\d])))(?P<label>[^\W\d_]\d?|\d{1,2}|(?-i:[IVX]{2,4}))(?![\w'’&])"
    r"|(?<![\w&])(?P<before>(?-i:[A-H]))[ -](?:group|gruppe|groep)\b(?![ -](?:stage|phase))",
    re.I,
)
_PRELIMINARIES = re.compile(r"\bprelim(s|inary|inaries)?\b", re.I)
_STAGE = re.compile(r"\b(group|league|swiss|robin|first|1st)[ -](stage|phase)\b", re.I)
_ROUND_ROBIN = r"(round[ -]?robin|(?-i:[DS]?RR))"
# "Round Robin" is often an event's own name, and is likely a stage's only where it is set apart or follows "Final".
_ROUND_ROBIN_STAGE = re.compile(rf"(\(|[|:] *| [-–—] ){_ROUND_ROBIN}\)?$|\bfinals? {_ROUND_ROBIN}\b", re.I)
_ANY_ROUND_ROBIN = re.compile(rf"\b{_ROUND_ROBIN}\b", re.I)


def names_a_first_stage(name: str) -> bool:
    return any(pattern.search(name) for pattern in (_PRELIMINARIES, _STAGE, _ROUND_ROBIN_STAGE))


def part_name(tournament: Tournament) -> str | None:
    """What the table's winner wins, if that may not be the event: `Group A`, `the round robin`.

    The words are true as well of a group or a round robin that is a whole tournament.
    """
    if tournament.format not in (Format.ROUND_ROBIN, Format.SWISS) or tournament.closing_knockout:
        return None
    if group := _GROUP.search(tournament.name):
        return f"{'Pool' if group['pool'] else 'Group'} {(group['label'] or group['before']).upper()}"
    if tournament.format is Format.ROUND_ROBIN and _ANY_ROUND_ROBIN.search(tournament.name):
        return "the round robin"
    return "this stage" if names_a_first_stage(tournament.name) else None
