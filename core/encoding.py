"""Bytes to text, whatever saved them."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

import charset_normalizer

from .errors import InputError

CHUNK = 1 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
    (b"RIFF", "a picture or a recording"),
    (b"%PDF", "a PDF"),
)


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Databases are glued together from files in both encodings, so the fallback is per byte.
codecs.register_error("western", _as_western)


def text_chunks(stream: IO[bytes], name: str, notices: list[str]) -> Iterator[str]:
    """The stream as text with `\\n` line ends, a piece at a time. Raises `InputError` if it is not text."""
    data = stream.read(CHUNK)
    encoding = _encoding(data, name, notices)
    errors = "western" if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    while data:
        yield decoder.decode(data)
        data = stream.read(CHUNK)
    yield decoder.decode(b"", final=True)


def _encoding(head: bytes, name: str, notices: list[str]) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    kind = next((kind for magic, kind in _NOT_TEXT if head.startswith(magic)), None)
    sample = head[:4096]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if not kind and zeros.count(0) > len(zeros) / 2 and sample.count(0) < 1.1 * zeros.count(0):
            return encoding
    if kind or len(re.findall(rb"[\x00-\x08\x0e-\x19]", sample)) > len(sample) / 100:
        raise InputError(
            f"{name} is {kind or 'binary data'}, not chess results. "
            "Export the event as PGN, a crosstable or a spreadsheet, and load that."
        )
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return _legacy_encoding(head, name, notices)
    return "utf-8"


def _legacy_encoding(head: bytes, name: str, notices: list[str]) -> str:
    runs = re.findall(rb"[\x80-\xff]+", head)
    # Scattered accents are too little for a detector to go on; whole words in another alphabet are enough.
    if sum(map(len, runs)) >= 3.5 * len(runs):
        words = b" ".join(re.findall(rb"[\x80-\xff][^\n\"]*", head)[:2000])
        if best := charset_normalizer.from_bytes(words, cp_isolation=["cp1251", "cp1253", "gb18030", "cp932"]).best():
            notices.append(f"{name} is not UTF-8 and was read as {best.encoding}. Check the spelling of names.")
            return best.encoding
    notices.append(f"{name} is not UTF-8 and was read as Western European text. Check any accented names.")
    return "utf-8"
