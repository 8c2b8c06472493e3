"""Bytes to text, whatever saved them."""

import codecs
import io
import re
from collections.abc import Iterator
from statistics import fmean
from typing import IO

import charset_normalizer

from .errors import InputError

CHUNK = 1 << 20  # Bytes decoded at a time, so that memory stays flat. The first chunk decides the encoding.
_BYTE_ORDER_MARKS = {  # UTF-32's come first, as one of them starts like UTF-16's.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"RIFF": "a picture or a recording",
    b"%PDF": "a PDF",
}
_SAMPLE_BYTES = 4096  # Zeros and control characters show at once, so only the start is searched for them.
_STRAY_ZEROS = 0.1  # UTF-16's zeros fall on one side of each pair, but for a few characters such as U+0100.
_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0e-\x19]")  # Not white space, nor DOS's end of file or an escape.
_MOST_CONTROL_SHARE = 0.01  # Text has next to none, and random bytes have about 8%.
_NON_ASCII_RUN = re.compile(rb"[\x80-\xff]+")
_NON_ASCII_PHRASE = re.compile(rb"[\x80-\xff][^\n\"]*")  # To the end of its line or tag.
_WHOLE_WORD_BYTES = 3.5  # Accents come in ones and twos. Longer runs are words in another alphabet.
_DETECTOR_PHRASES = 2000  # Bounds the detector's work.
_OTHER_ALPHABETS = ["cp1251", "cp1253", "gb18030", "cp932"]  # Cyrillic, Greek, Chinese and Japanese.


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    undecoded = error.object[error.start : error.end]
    return undecoded.decode("cp1252", "replace"), error.end


# Databases are glued together from files in both encodings, so the fallback is per byte.
codecs.register_error("western", _as_western)


def text_chunks(stream: IO[bytes], name: str, notices: list[str]) -> Iterator[str]:
    """The stream as text with `\\n` line ends, a piece at a time. Raises `InputError` if it is not text."""
    data = stream.read(CHUNK)
    decoder = _decoder(_encoding(data, name, notices))
    while data:
        yield decoder.decode(data)
        data = stream.read(CHUNK)
    yield decoder.decode(b"", final=True)


def _decoder(encoding: str) -> io.IncrementalNewlineDecoder:
    errors = "western" if encoding.startswith("utf-8") else "replace"
    decoder_type = codecs.getincrementaldecoder(encoding)
    return io.IncrementalNewlineDecoder(decoder_type(errors), translate=True)


def _encoding(head: bytes, name: str, notices: list[str]) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise _not_text(name, kind)

    sample = head[:_SAMPLE_BYTES]
    utf16 = _unmarked_utf16(sample)
    if utf16:
        return utf16
    if len(_CONTROL_CHARACTER.findall(sample)) > _MOST_CONTROL_SHARE * len(sample):
        raise _not_text(name, "binary data")
    if _is_utf8(head):
        return "utf-8"

    other_alphabet = _other_alphabet(head)
    if other_alphabet:
        notices.append(f"{name} is not UTF-8 and was read as {other_alphabet}. Check the spelling of names.")
        return other_alphabet
    notices.append(f"{name} is not UTF-8 and was read as Western European text. Check any accented names.")
    return "utf-8"  # Its decoder falls back on Western European.


def _not_text(name: str, kind: str) -> InputError:
    return InputError(
        f"{name} is {kind}, not chess results. Export the event as PGN, a crosstable or a spreadsheet, and load that."
    )


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16, the high byte of every ASCII character is zero."""
    high_bytes_in = {"utf-16-le": sample[1::2], "utf-16-be": sample[0::2]}
    for encoding, high_bytes in high_bytes_in.items():
        zeros = high_bytes.count(0)
        mostly_ascii = zeros > len(high_bytes) / 2
        few_zeros_elsewhere = sample.count(0) < (1 + _STRAY_ZEROS) * zeros
        if mostly_ascii and few_zeros_elsewhere:
            return encoding
    return None


def _is_utf8(head: bytes) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()  # It allows for a head that ends inside a character.
    try:
        decoder.decode(head)
    except UnicodeDecodeError:
        return False
    return True


def _other_alphabet(head: bytes) -> str | None:
    """The encoding, if there are whole words to tell it by. Scattered accents are too little for a detector."""
    average_run = fmean(len(run) for run in _NON_ASCII_RUN.findall(head))
    if average_run < _WHOLE_WORD_BYTES:
        return None
    phrases = _NON_ASCII_PHRASE.findall(head)[:_DETECTOR_PHRASES]
    best = charset_normalizer.from_bytes(b" ".join(phrases), cp_isolation=_OTHER_ALPHABETS).best()
    return best.encoding if best else None
