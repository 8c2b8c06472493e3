"""Builds rules that are no preset, from tie-breaks and play-off stages, and words their summary."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import replace

from .. import limits
from ..errors import InputError
from ..words import counted
from .rules import Rules, Speed, Stage, Tiebreak
from .tiebreak_codes import StatedOrder
from .tiebreaks import NAMES

OWN_RULES = "custom"


def own_rules(
    base: Rules, tiebreaks: Sequence[Tiebreak], stages: Sequence[Stage], tiebreaks_before_playoff: bool = False
) -> Rules:
    """`base`'s scoring, with these tie-breaks and this play-off, and a summary that says so."""
    limits.enforce(len(stages), limits.PLAYOFF_STAGES, "play-off stages", "Remove some.")
    for stage in stages:
        if not (1 <= stage.games <= limits.MATCH_GAMES and 1 <= stage.cycles <= limits.PLAYOFF_CYCLES):
            raise InputError(
                f"A stage has 1 to {limits.MATCH_GAMES} games and 1 to {limits.PLAYOFF_CYCLES} cycles. Correct it."
            )
    if any(stage.decisive for stage in stages[:-1]):
        raise InputError("Sudden death and armageddon always give a winner. Put that stage last.")
    order = tuple(dict.fromkeys(tiebreaks))
    before = tiebreaks_before_playoff and bool(order) and bool(stages)
    limits.enforce(len(order), limits.TIEBREAKS, "tie-breaks", "Remove some.")
    changed = replace(base, tiebreaks=order, playoff=tuple(stages), tiebreaks_before_playoff=before)
    changed = with_forfeits_counted(changed, base.forfeits_count_in)
    if changed == base:
        return base
    return as_own(changed)


def with_forfeits_counted(rules: Rules, tiebreaks: Collection[Tiebreak]) -> Rules:
    """Rules under which these of their tie-breaks, and no others, take a forfeit as a game."""
    counted_in = tuple(tiebreak for tiebreak in rules.tiebreaks if tiebreak in tiebreaks)
    return rules if counted_in == rules.forfeits_count_in else as_own(replace(rules, forfeits_count_in=counted_in))


def with_stated_order(rules: Rules, order: StatedOrder) -> Rules:
    """The same scoring and play-off, with the tie-breaks that a file or a broadcast states."""
    stated = own_rules(rules, order.tiebreaks, rules.playoff, rules.tiebreaks_before_playoff)
    return with_forfeits_counted(stated, order.forfeits_count_in)


def with_playoff_field(rules: Rules, players: int | None) -> Rules:
    """Rules under which only so many play off, or for None all who are tied."""
    return as_own(replace(rules, playoff_field=players))


def as_own(rules: Rules) -> Rules:
    return replace(rules, name=OWN_RULES, summary=textwrap.shorten(describe(rules), limits.SUMMARY_CHARACTERS))


def describe(rules: Rules) -> str:
    steps = [_stage_name(stage) for stage in rules.stages]
    if rules.tiebreaks_before_playoff or not steps:
        steps[:0] = [_tiebreak_name(rules, tiebreak) for tiebreak in rules.tiebreaks]
    if not steps:
        return "a tie for first is split evenly"
    is_limited = rules.playoff_field and rules.stages and not rules.tiebreaks_before_playoff
    field = f", among the top {rules.playoff_field} on tie-breaks" if is_limited else ""
    return f"a tie goes to {', then '.join(steps)}{field}"


def playoff_words(stages: Sequence[Stage]) -> str:
    """`2 rapid games, then 2 more, then armageddon`."""
    names = (
        f"{stage.games} more" if stage == before and not stage.decisive else _stage_name(stage)
        for before, stage in zip((None, *stages), stages, strict=False)
    )
    return ", then ".join(names)


def _stage_name(stage: Stage) -> str:
    if stage.speed is Speed.ARMAGEDDON:
        return "armageddon"
    if stage.decisive:
        return f"sudden death in {stage.speed}"
    both_colours = f" ({stage.cycles} cycles among three or more)" if stage.cycles > 1 else ""
    return f"{counted(stage.games, f'{stage.speed} game')}{both_colours}"


def _tiebreak_name(rules: Rules, tiebreak: Tiebreak) -> str:
    name = NAMES[tiebreak] + (" counting forfeits" if tiebreak in rules.forfeits_count_in else "")
    is_a_proper_name = name.startswith(("Buchholz", "Fore", "Sonneborn", "Koya", "Olympiad"))
    return name if is_a_proper_name else name[0].lower() + name[1:]
