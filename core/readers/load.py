"""Tells each file's format from its content, and reads them all as one event."""

import re
from collections.abc import Sequence
from dataclasses import replace
from io import BufferedReader
from itertools import chain

from ..encoding import text_chunks
from ..errors import InputError
from ..pgn.records import has_tags
from ..sources import Source
from ..tournament import Tournament, loads, preset
from ..tournament.schedule import with_schedule
from .assembly.assemble import assemble
from .assembly.checks import summary
from .assembly.events import choose_event
from .draft import Draft, Options, Reading
from .pgn import read_pgn
from .tables.kinds import read_sheets
from .tables.sheets import text_sheet
from .trf import is_trf, read_trf
from .uschess import is_uschess, read_uschess
from .web_page import is_web_page, read_web_page
from .workbook import MAGIC, read_workbook


def read_tournament(sources: Sequence[Source], options: Options | None = None) -> Reading:
    """The event in these files, with notices of what was assumed, merged or skipped. Raises `InputError`."""
    options = options or Options()
    if len(sources) == 1 and (saved := _saved_tournament(sources[0])):
        if options.rounds is not None or options.format:
            saved = with_schedule(
                saved, options.format or saved.format, saved.rounds if options.rounds is None else options.rounds
            )
        saved = replace(
            saved, rules=preset(options.rules) if options.rules else saved.rules, date=options.date or saved.date
        )
        return Reading(saved, (summary(saved),))
    return assemble(choose_event(read_drafts(sources, options), options.event), options)


def read_drafts(sources: Sequence[Source], options: Options) -> list[Draft]:
    drafts = []
    for source in sources:
        found = [draft for name, stream in source.streams() for draft in _read_file(stream, name, options)]
        if not found:
            raise InputError(f"{source.name} is empty. Load a file with the event's games in it.")
        drafts += found
    return drafts


def _saved_tournament(source: Source) -> Tournament | None:
    for name, stream in source.streams():
        if re.search(rb'^[^"]{0,40}"\0?k\0?i\0?b\0?i\0?t\0?z\0?"', stream.peek(100)[:100]):
            return loads("".join(text_chunks(stream, name, [])))
        break
    return None


def _read_file(stream: BufferedReader, name: str, options: Options) -> list[Draft]:
    if stream.peek(4).startswith(MAGIC):
        return read_sheets(read_workbook(stream.read(), name), options)
    notices: list[str] = []
    chunks = text_chunks(stream, name, notices)
    head = next(chunks)
    if has_tags(head) and not is_web_page(head):
        drafts = read_pgn(chain([head], chunks), name)
    else:
        drafts = _read_text("".join(chain([head], chunks)), name, options)
    for draft in drafts:
        draft.notices[:0] = notices
    return drafts


def _read_text(text: str, name: str, options: Options) -> list[Draft]:
    if not text.strip():
        return []
    if re.match(r"\s*1\.\s*\w+\s+\w+\s+2\.", text):
        raise InputError(f"{name} has moves but no tags, so it names no players. Add White, Black and Result tags.")
    if re.match(r'\s*\{\s*"', text):
        raise InputError(
            f"{name} is JSON, and only a tournament saved by Kibitz, loaded by itself, can be. "
            "Load the event's PGN or crosstable."
        )
    if is_web_page(text):
        sheets, text = read_web_page(text, name)
        if not is_uschess(text) and not is_trf(text):
            return read_sheets(sheets or [text_sheet(text, name)], options)
    if is_trf(text):
        return read_trf(text, name)
    return read_uschess(text, name) if is_uschess(text) else read_sheets([text_sheet(text, name)], options)
