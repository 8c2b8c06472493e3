"""The samples in `released/` leave out nothing that can be stored."""

import importlib
import json
from enum import Enum

import msgspec

from core.pgn import stored as games
from core.publishing import drafts, episodes_stored, links, shows, stored
from core.publishing.picks import contest
from core.tournament import stored as tournaments
from core.versions import Wire
from scripts.corpus import ROOT
from tests.publishing.samples import FOLDER, store_of
from tests.publishing.samples_3 import FORMS

DATABASE_FORMS = {
    "forecast": episodes_stored.FORECAST,
    "episode": episodes_stored.VIEW,
    "show": shows._SHOW_FORM,
    "listing": shows._LISTING_FORM,
    "contest": contest.FORM,
}


def samples_as_stored(folder):
    """Of every release, before they are converted to the types in memory."""
    for sample in FOLDER.glob("*.json"):
        text = sample.read_text(encoding="utf-8")
        if sample.name.startswith("forms"):
            continue
        if not sample.name.startswith("links"):
            yield tournaments.FORM.read_text(text)
            continue
        for name, code in json.loads(text).items():
            form = games.FORM if name.startswith("game") else stored.FORM
            yield form.read_text(links._unpack(code))
    for name, text in FORMS.items():
        yield DATABASE_FORMS[name].read_text(text)
    for sample in FOLDER.glob("*.sql"):
        yield from map(drafts._FORM.read_text, store_of(sample, folder).facts("draft ").values())


def parts(value):
    yield value
    if isinstance(value, Wire):
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple | list):
        for part in value:
            yield from parts(part)


def heirs(base):
    return [kind for child in base.__subclasses__() for kind in (child, *heirs(child))]


def is_used(field, value):
    """Whether a reader that skipped the field would get something else."""
    return bool(value) if field.required else value != field.default


def test_every_stored_field_and_choice_is_in_a_sample(tmp_path):
    for path in (ROOT / "core").rglob("*.py"):
        if "(Wire" in path.read_text(encoding="utf-8"):
            importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    found = list(parts(list(samples_as_stored(tmp_path))))

    unused = [
        f"{kind.__module__}.{kind.__name__}.{field.name}"
        for kind in heirs(Wire)
        for field in msgspec.structs.fields(kind)
        if not any(is_used(field, getattr(part, field.name)) for part in found if isinstance(part, kind))
    ]
    choices = {(type(part), part) for part in found if isinstance(part, Enum)}
    for kind in {kind for kind, _ in choices}:
        unused += [f"{kind.__name__}.{choice.name}" for choice in kind if (kind, choice) not in choices]
    assert unused == [], "Add a sample: see “Changing a stored form” in docs/architecture.md."
