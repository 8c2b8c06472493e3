"""The tie-breaks of Lichess's table. They tell nothing of teams, nor whether a tie for first is played off."""

from dataclasses import replace

from ...services.lichess_broadcasts import BroadcastState
from ...tournament import Format, Guess, Rules, Tiebreak, Tournament
from ...tournament.custom_rules import with_stated_order
from ...tournament.tiebreak_codes import read_order
from ...words import listed, quoted


def with_tiebreaks(event: Tournament, broadcast: BroadcastState, notices: list[str]) -> Tournament:
    """The event with the tie-breaks of Lichess's table.

    They are taken up to the first that Kibitz cannot compute, as any after it would part the wrong players.
    """
    codes = _codes(broadcast)
    if not codes or event.squads or event.format in (Format.MATCH, Format.KNOCKOUT):
        return event
    order = read_order(codes)
    rules = event.rules
    is_known = Guess.RULES not in event.guesses
    if is_known and _agree(rules, order.tiebreaks, complete=not order.left_out):
        return event

    if usable := codes[: len(codes) - len(order.left_out)]:
        notices.append(f"The tie-breaks are the broadcast's: {listed(usable)}.")
    if order.left_out:
        unknown = quoted(order.left_out[0])
        notices.append(
            f"Kibitz cannot compute the broadcast's {unknown}, and uses none of its tie-breaks from there on. "
            "Players on equal points may stand in another order than on Lichess."
        )
    if _tiebreaks_can_decide_first(rules):
        event = event.with_guesses(Guess.RULES)
    return replace(event, rules=with_stated_order(rules, order))


def _codes(broadcast: BroadcastState) -> list[str]:
    players = (player for tour in broadcast.tours for player in tour.standings)
    tiebreaks = next((player.tiebreaks for player in players if player.tiebreaks), ())
    return [tiebreak.extended_code for tiebreak in tiebreaks]


def _agree(rules: Rules, order: tuple[Tiebreak, ...], complete: bool) -> bool:
    """Whether the rules' tie-breaks agree with the stated order.

    Either list may stop sooner than the other. One that goes on with an unknown tie-break differs there.
    """
    if not complete and len(order) < len(rules.tiebreaks):
        return False
    return all(ours is theirs for ours, theirs in zip(rules.tiebreaks, order, strict=False))


def _tiebreaks_can_decide_first(rules: Rules) -> bool:
    return rules.tiebreaks_decide_first_place or rules.playoff_field is not None
