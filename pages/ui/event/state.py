"""The visitor's event, which follows them from page to page."""

from dataclasses import replace

from core import examples, limits
from core.errors import InputError
from core.odds.scenario import Scenario
from core.publishing.content import Broadcast
from core.story import what_ifs
from core.tournament.decisions import NO_DECISIONS
from core.tournament.event import Event
from core.tournament.team_edits import rated_field
from pages.backend import config
from pages.backend.memory import file_sizes
from pages.backend.workspaces.event import EditorChoices, Followed, ShownEvent, Snapshot
from pages.backend.workspaces.kit import Work
from pages.backend.workspaces.odds import Picks

from ..kit import visitor

_MOST_SET_ASIDE = 5  # Each takes memory, and room above the odds.
_MOST_UNDONE = 20  # A long round's results.


class NoEvent(InputError):
    """What the visitor asked for did not open. The frame says so in place of the page."""


def example(name: str) -> ShownEvent:
    reading = examples.tournament(name)
    return ShownEvent(Scenario.of_event(Event(reading)), sources=examples.moves_of(reading), example=name, origin=name)


def event() -> ShownEvent:
    """The event on show, which is the site's example until the visitor loads or changes something."""
    return loaded() or example(config.example())


def event_or_stop() -> ShownEvent:
    """The event for a page to draw. It raises `NoEvent` while a link has not opened."""
    failure = visitor.workspace().event.failure
    if failure:
        raise NoEvent(failure.reason)
    return event()


def loaded() -> ShownEvent | None:
    """The visitor's own event, if they have loaded, opened or changed one."""
    return visitor.workspace().event.loaded


def is_an_example() -> bool:
    """Whether the visitor's event is a bundled one with no decisions, so that forgetting it loses no work."""
    own = loaded()
    return own is not None and own.example is not None and not own.scenario.event.has_decisions


def forget() -> None:
    """Leaves the visitor with the site's example."""
    _stop_following()
    _forget_choices()
    visitor.workspace().event.loaded = None


def _stop_following() -> None:
    choices = visitor.workspace().event
    choices.following = None
    choices.last_followed = None
    choices.followed_before = None
    choices.failure = None
    choices.asked_view = None


def followed() -> Followed | None:
    return visitor.workspace().event.following


def is_listening() -> bool:
    """Whether the event is a published one, which the visitor leaves to its host."""
    return isinstance(followed(), str) and not visitor.workspace().host.signed_in


def shows_tools() -> bool:
    """Whether to show the loader and the editor, which a listener sees only on asking or if the event did not open."""
    choices = visitor.workspace().event
    return not is_listening() or choices.wants_tools or choices.failure is not None


def follow(source: Followed) -> None:
    """Follows a published event or a broadcast. The event itself is fetched when the page next runs."""
    choices = visitor.workspace().event
    before = choices.following if choices.last_followed else choices.followed_before
    _stop_following()
    choices.following = source
    choices.followed_before = before


def show(new: ShownEvent) -> None:
    """Puts an event on show. What was chosen for the last one stays only if this is another version of it."""
    choices = visitor.workspace().event
    old = event()
    if new.origin != old.origin:
        _forget_choices()
    elif new.tournament is not old.tournament and new.tournament != old.tournament:
        if new.scenario.as_of == old.scenario.as_of:
            choices.lapsed += what_ifs.lapsed(old.scenario, new.scenario)
        _follow_players(old.scenario.event, new.scenario.event)
        if new.seats != old.seats:
            visitor.workspace().odds.picks.convergence_player = None
            editor = choices.editor
            choices.editor = EditorChoices(
                round=editor.round, asked_for_white=editor.asked_for_white, board_order=editor.board_order
            )
    choices.loaded = new


def _forget_choices() -> None:
    workspace = visitor.workspace()
    workspace.lost.discard(Work.MOVES)
    workspace.odds.picks = Picks()
    workspace.scores.tiebreak_orders.clear()
    choices = workspace.event
    choices.editor = EditorChoices()
    choices.history = []
    choices.waiting_what_ifs = {}
    choices.lapsed = []
    choices.seen_conflicts = set()


def _follow_players(old_event: Event, new_event: Event) -> None:
    """Renames the chosen players.

    The pages know their chosen players by name, which an edit or a later file may change.
    """
    before, after = old_event.tournament, new_event.tournament
    if (before.players, before.squads) == (after.players, after.squads):
        return
    seats = old_event.seating_in(new_event)
    names = {before.players[old].name: after.players[new].name for old, new in seats.players.items()}
    old_people, new_people = rated_field(before).players, rated_field(after).players
    names |= {old_people[old].name: new_people[new].name for old, new in seats.members.items()}

    def renamed(name: str | None) -> str | None:
        return names.get(name or "", name)

    workspace = visitor.workspace()
    workspace.player.name = renamed(workspace.player.name)
    pair = workspace.odds.head_to_head
    pair.white_player = renamed(pair.white_player)
    pair.black_player = renamed(pair.black_player)
    scores = workspace.scores
    scores.card_player = renamed(scores.card_player)
    scores.working_player = renamed(scores.working_player)
    if scores.charted_players:
        scores.charted_players = tuple(names.get(name, name) for name in scores.charted_players)


def keep(new: ShownEvent) -> None:
    """Shows the visitor's own event, which follows no other."""
    show(new)
    _stop_following()
    _drop_old_files()


def _drop_old_files() -> None:
    """Drops old files from the history.

    Undo brings back an earlier file's results, and its moves too while such files take little room.
    """
    choices = visitor.workspace().event
    in_use = file_sizes(event().files)
    held: dict[int, int] = {}
    for index in reversed(range(len(choices.history))):
        earlier = choices.history[index]
        own = {part: size for part, size in file_sizes(earlier.event.files).items() if part not in in_use}
        held |= own
        if own and sum(held.values()) > limits.UNDO_FILE_BYTES:
            choices.history[index] = replace(earlier, event=replace(earlier.event, sources=(), upload=None))


def view(scenario: Scenario) -> None:
    show(replace(event(), scenario=scenario))


def snapshot() -> Snapshot:
    return Snapshot(event(), followed(), visitor.workspace().event.last_followed)


def restore(earlier: Snapshot) -> None:
    keep(earlier.event)
    choices = visitor.workspace().event
    choices.following = earlier.following
    choices.last_followed = earlier.last_followed


def note_for_undo() -> None:
    """Adds the event to the history for Undo. Call it before changing the event, or reading a later file of it."""
    choices = visitor.workspace().event
    choices.history = [*choices.history, snapshot()][-_MOST_UNDONE:]


def set_aside() -> None:
    """Keeps the open event to return to, if replacing it would lose any decision. Call it before replacing it."""
    if not _may_hold_decisions():
        return
    choices = visitor.workspace().event
    own = event()
    # Its files are let go, as they may be large.
    latest = replace(snapshot(), event=ShownEvent(own.scenario, own.notices, origin=own.origin, boards=own.boards))
    others = [other for other in choices.set_aside if other.event.scenario.event != own.scenario.event]
    choices.set_aside = [latest, *others][:_MOST_SET_ASIDE]


def _may_hold_decisions() -> bool:
    source = followed()
    if source:
        return isinstance(source, Broadcast) and source.decisions != NO_DECISIONS
    own = loaded()
    if own is None:
        return False
    has_several_files = own.upload is not None and own.upload.loaded.adds_rounds
    return own.scenario.event.has_decisions or own.scenario.event.decisions.mixed_in or has_several_files
