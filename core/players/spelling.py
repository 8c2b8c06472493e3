"""Whether two spellings are one person's name, whatever their order, accents, titles and hyphens."""

import re
from difflib import SequenceMatcher
from enum import IntEnum
from typing import NamedTuple

from anyascii import anyascii

_REMARK = re.compile(r"[(\[].*?[)\]]")
# In capitals only, since Im is a family name.
_TITLE = re.compile(r"^(?:W?[GIFC]M|NM)\b\.?(?=.*\w\W+\w)|(?<=[a-z.])[ ,]+W?[GIFC]M$|\b(?:Dr|Prof)\b\.?")
_RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2}\b")
_WORD = re.compile(r"[a-z]+")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_ALIKE = 0.8  # The share of letters that Aleksey and Alexey just miss, and Gareev and Gareyev reach.


class Match(IntEnum):
    NONE = 0
    PART = 1  # One spelling shortens or leaves out a name that the other has.
    WHOLE = 2


class Name(NamedTuple):
    parts: tuple[str, ...]  # Words and initials, in plain small letters, as ordered.
    family: tuple[str, ...]  # What stands before a comma.

    @property
    def words(self) -> list[str]:
        return [part for part in self.parts if len(part) > 1]

    @property
    def initials(self) -> list[str]:
        return [part for part in self.parts if len(part) == 1]

    @property
    def openings(self) -> set[str]:
        """The words with which FIDE's spelling of this name may open."""
        return {*self.parts, *map("".join, zip(self.parts, self.parts[1:], strict=False))}


def parse(text: str) -> Name:
    text = _TITLE.sub("", _REMARK.sub("", anyascii(text)).strip())
    family, comma, given = text.partition(",")
    if comma and not text.isupper():
        given = _RUN_OF_INITIALS.sub(lambda run: " ".join(run[0]), given)
    return Name((*_parts(family), *_parts(given)), _parts(family) if comma else ())


def readings(text: str) -> set[Name]:
    """FIDE writes Hübner as Huebner, but Gökerk as Gokerk."""
    return {parse(text), parse(text.translate(_UMLAUTS))}


def match(written: Name, listed: Name) -> Match:
    if min(len(written.parts), len(listed.parts)) < 2:
        return Match.NONE
    if not listed.family:
        written = written._replace(family=())  # FIDE's `Gukesh D` has none, wherever a file puts its comma.
    if written.family and not _share_family(written, listed):
        # `Liren, Ding` is a common slip, but `Yang, Li` and `Li, Yang` are two people.
        return Match.PART if sorted(written.parts) == sorted(listed.parts) else Match.NONE
    if _same_letters(written, listed) or sorted(written.parts) == sorted(listed.parts):
        # FIDE's own `Gukesh D` is all of a name, and `Carlsen, M` is not.
        is_short = len(listed.words) < 2 and bool(listed.family)
        return Match.PART if is_short else Match.WHOLE
    # A file may add a name that FIDE leaves out. With two more, it is more likely someone else.
    adds_one = len(written.parts) <= len(listed.parts) + 1 and _shortens(listed, written)
    if not (adds_one or _shortens(written, listed)):
        return Match.NONE
    same_words = len(written.words) > 1 and sorted(written.words) == sorted(listed.words)
    return Match.WHOLE if same_words else Match.PART


def resembles(written: Name, listed: Name) -> bool:
    """Near enough to bear out an id."""
    if match(written, listed):
        return True
    if len(written.parts) == 1 or len(listed.parts) == 1:
        return not set(written.words).isdisjoint(listed.words)
    shorter, longer = sorted((written.words, listed.words), key=len)
    if len(shorter) < 2:
        same_initial = any(part[0] in written.initials + listed.initials for part in longer)
        return same_initial and any(_alike(word, other) for word in shorter for other in longer)
    if written.family and listed.family and not _families_alike(written, listed):
        return False  # Two given names in common make nobody the same person.
    if sum(any(_alike(word, other) for other in longer) for word in shorter) >= 2:
        return True
    return any(_alike(turn, "".join(listed.parts)) for turn in _turns(written))


def _parts(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower().replace("'", "").replace("`", "")))


def _alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _families_alike(one: Name, other: Name) -> bool:
    words = [(word, part) for word in one.family for part in other.parts]
    return any(_alike(*pair) for pair in words) or _alike("".join(one.family), "".join(other.family))


def _share_family(one: Name, other: Name) -> bool:
    return "".join(one.family) == "".join(other.family) or not set(one.family).isdisjoint(other.family)


def _turns(name: Name) -> list[str]:
    """Its letters, starting from each part in turn."""
    return ["".join(name.parts[start:] + name.parts[:start]) for start in range(len(name.parts))]


def _same_letters(written: Name, listed: Name) -> bool:
    """`Li Ren Ding` and `Ding, Liren`."""
    return len(written.initials) == len(listed.initials) and "".join(listed.parts) in _turns(written)


def _shortens(short: Name, long: Name) -> bool:
    """Whether `short` has the family name of `long`, and the rest of it opens given names: `Nakamura,Hi`."""
    if set(long.family[:1] or long.words).isdisjoint(short.words):
        return False
    if set(short.parts) <= set(long.family):
        return False  # `Vachier Lagrave` is a bare surname.
    left = list(long.parts)
    for part in sorted(short.parts, key=lambda part: part not in long.words):
        meant = part if part in left else _opened_by(part, left, short, long)
        if meant is None:
            return False
        left.remove(meant)
    return True


def _opened_by(part: str, left: list[str], short: Name, long: Name) -> str | None:
    # Only a comma shows that a word is a given name, and so may be cut short.
    if len(part) > 1 and (not long.family or part in short.family):
        return None
    return next((word for word in left if word.startswith(part)), None)
