"""Which mentions are one player. Spellings merge only where nothing in the files speaks against it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ..draft import Draft, Entrant

_TITLES = frozenset({"gm", "im", "fm", "cm", "wgm", "wim", "wfm", "wcm", "dr"})
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "'": None, "’": None})
_NAMESAKES = 50  # Past this many who share a word, initials say too little.


@lru_cache(maxsize=16384)
def words(name: str) -> tuple[str, ...]:
    """The name without case, accents, punctuation or a title."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN_LETTERS))
    found = re.findall(r"[^\W_]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))
    return tuple(found[1:] if len(found) > 1 and found[0] in _TITLES else found) or (name,)


def spelling(name: str) -> tuple[str, ...]:
    """Equal for `Ding, Liren` and `Liren Ding`."""
    return tuple(sorted(words(name)))


def abbreviates(short: str, full: str, prefixes: bool = False) -> bool:
    """Whether `short` is `full` with words left out or cut to initials; with `prefixes`, cut anywhere."""
    left, cut = list(words(full)), []
    for word in words(short):
        if word in left:
            left.remove(word)
        else:
            cut.append(word)
    if len(cut) == len(words(short)):
        return False
    for word in cut:
        whole = next((other for other in left if other.startswith(word)), None)
        if whole is None or word.isdigit() or not (prefixes or len(word) <= 2):
            return False
        left.remove(whole)
    return True


@dataclass(eq=False)
class Person:
    entrants: list[Entrant]
    numbers: dict[Draft, str] = field(default_factory=dict)
    rounds: set[tuple[Draft, int]] = field(default_factory=set)
    opponents: set[Entrant] = field(default_factory=set)

    @property
    def fide_id(self) -> str:
        return next((entrant.player.fide_id for entrant in self.entrants if entrant.player.fide_id), "")

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(entrant.player.name for entrant in self.entrants if entrant.player.name))

    def differs_from(self, other: "Person") -> bool:
        return (
            any(other.numbers.get(draft, number) != number for draft, number in self.numbers.items())
            or not self.opponents.isdisjoint(other.entrants)
            or len({self.fide_id, other.fide_id} - {""}) > 1
        )

    def absorb(self, other: "Person") -> None:
        self.entrants += other.entrants
        self.numbers |= other.numbers
        self.rounds |= other.rounds
        self.opponents |= other.opponents
        other.entrants = []


def identify(drafts: Sequence[Draft], merge_spellings: bool = True) -> list[Person]:
    """The players, in the order of their first mention."""
    people = {
        entrant: Person([entrant], {draft: entrant.number} if entrant.number else {})
        for draft in drafts
        for entrant in draft.entrants
    }
    for draft in drafts:
        for pairing in draft.pairings:
            for own, other in ((pairing.white, pairing.black), (pairing.black, pairing.white)):
                if own and other:
                    people[own].opponents.add(other)
                    if pairing.round:
                        people[own].rounds.add((draft, pairing.round))
    everyone = list(people.values())
    everyone = _merge(everyone, lambda person: person.numbers.items())
    everyone = _merge(everyone, lambda person: person.names)
    everyone = _merge(everyone, lambda person: [person.fide_id] if person.fide_id else [], _share_a_word)
    if any(not person.names for person in everyone):
        everyone = _merge(everyone, lambda person: set(person.numbers.values()), lambda a, b: not (a.names and b.names))
    if merge_spellings:
        everyone = _merge(everyone, lambda person: {spelling(name) for name in person.names}, _may_be_one)
        everyone = _merge_abbreviations(everyone)
    return everyone


def _share_a_word(one: Person, other: Person) -> bool:
    """Files give placeholder ids to whole fields, so an id alone is not proof."""
    return one.rounds.isdisjoint(other.rounds) or any(
        not set(words(a)).isdisjoint(words(b)) for a in one.names for b in other.names
    )


def _may_be_one(one: Person, other: Person) -> bool:
    """Two who play in the same round are two, unless only case and punctuation set their names apart."""
    return one.rounds.isdisjoint(other.rounds) or words(one.names[0]) == words(other.names[0])


def _merge(
    people: list[Person],
    keys: Callable[[Person], Iterable[Hashable]],
    safe: Callable[[Person, Person], bool] = lambda one, other: True,
) -> list[Person]:
    seen: dict[Hashable, list[Person]] = defaultdict(list)
    for person in people:
        own = list(keys(person))
        earlier = (other for key in own for other in seen[key][:_NAMESAKES])
        same = next((other for other in earlier if not other.differs_from(person) and safe(other, person)), person)
        if same is not person:
            same.absorb(person)
        for key in own:
            if same not in seen[key][:_NAMESAKES]:
                seen[key].append(same)
    return [person for person in people if person.entrants]


def _merge_abbreviations(people: list[Person]) -> list[Person]:
    by_word: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        for word in {word for name in person.names for word in words(name)}:
            by_word[word].append(person)
    for person in people:
        if not person.names:
            continue
        name = person.names[0]
        near = {other for word in words(name) if len(by_word[word]) <= _NAMESAKES for other in by_word[word]}
        fuller = [other for other in near if other is not person and other.names and _shortens(person, other)]
        if len(fuller) == 1 and not person.differs_from(fuller[0]) and person.rounds.isdisjoint(fuller[0].rounds):
            person.absorb(fuller[0])
            for word in {word for name in person.names for word in words(name)}:
                by_word[word].append(person)
    return [person for person in people if person.entrants]


def _shortens(short: Person, full: Person) -> bool:
    # A lone word could be anyone's, and `Stockfish` is not `Stockfish 15`; a player list may be that brief.
    listed = not short.opponents or not full.opponents
    extra = set(words(full.names[0])) - set(words(short.names[0]))
    if not listed and (len(words(short.names[0])) < 2 or not all(word.isalpha() for word in extra)):
        return False
    return abbreviates(short.names[0], full.names[0], prefixes=listed)
