"""Files and uploads as streams, with zip, gzip and zstd unpacked on the way."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

import zstandard

from . import limits
from .encoding import text_chunks
from .errors import InputError

_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, zstandard.ZstdError, NotImplementedError)
_ZSTD = (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")  # A frame, or the skippable one that pzstd starts with.


@dataclass(frozen=True)
class Source:
    """An upload, held to the upload limits, or a path, streamed at any size."""

    name: str
    content: bytes | Path

    @classmethod
    def from_path(cls, path: str | Path) -> "Source":
        return cls(Path(path).name, Path(path))

    @classmethod
    def from_text(cls, text: str, name: str = "The pasted text") -> "Source":
        return cls(name, text.encode(errors="replace"))

    def texts(self, notices: list[str]) -> Iterator[tuple[str, Iterator[str]]]:
        """Each file inside, by name, as pieces of text."""
        return ((name, text_chunks(stream, name, notices)) for name, stream in self.streams())

    def streams(self) -> Iterator[tuple[str, io.BufferedReader]]:
        """Each file inside, by name. A workbook is one file, although it is a zip."""
        limit = limits.UNPACKED_BYTES if isinstance(self.content, bytes) else None
        try:
            with self._open() as file:
                for name, stream in self._members(file, limit):
                    yield name, io.BufferedReader(_Guarded(stream, name, limit), 1 << 16)
        except _DAMAGE as error:
            raise _damaged(self.name, error) from error

    def _open(self) -> IO[bytes]:
        if isinstance(self.content, Path):
            try:
                file = self.content.open("rb")
            except OSError as error:
                raise InputError(f"Cannot open {self.content}: {error.strerror}. Check the path.") from error
            if file.seekable():
                return file
            with file:
                return io.BytesIO(file.read())
        if len(self.content) > limits.UPLOAD_BYTES:
            raise InputError(
                f"{self.name} is over the upload limit of {limits.UPLOAD_BYTES // 10**6} MB. "
                "Zip it, split it, or use the command line, which takes any size."
            )
        return io.BytesIO(self.content)

    def _members(self, file: IO[bytes], limit: int | None) -> Iterator[tuple[str, IO[bytes]]]:
        magic = file.read(18)
        if limit and _declared_size(file, magic) > limit:
            raise _too_large(self.name)
        file.seek(0)
        if magic.startswith(b"\x1f\x8b"):
            yield self.name, cast(IO[bytes], gzip.GzipFile(fileobj=file))
        elif magic.startswith(_ZSTD):
            yield self.name, cast(IO[bytes], _Zstd(file))
        elif magic.startswith(b"PK\x03\x04") and not _is_workbook(archive := zipfile.ZipFile(file)):
            for member in archive.infolist():
                path = PurePosixPath(member.filename)
                if member.flag_bits & 1:
                    raise InputError(f"{self.name} is locked with a password. Unpack it, and load the files inside.")
                if not member.is_dir() and not path.name.startswith(".") and "__MACOSX" not in path.parts:
                    yield path.name, archive.open(member)
        else:
            file.seek(0)
            yield self.name, file


def _declared_size(file: IO[bytes], magic: bytes) -> int:
    """The unpacked size that an archive admits to, so that most refusals need no unpacking."""
    if magic.startswith(b"PK\x03\x04"):
        return sum(member.file_size for member in zipfile.ZipFile(file).infolist())
    if magic.startswith(_ZSTD[0]):
        return zstandard.frame_content_size(magic)
    if magic.startswith(b"\x1f\x8b"):
        packed = file.seek(-4, io.SEEK_END)
        size = int.from_bytes(file.read(4), "little")
        return size if size < 1032 * packed else 0  # Past deflate's best ratio, the file is cut off instead.
    return 0


def _is_workbook(archive: zipfile.ZipFile) -> bool:
    return not {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist())


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB. "
        "Split it, or use the command line, which takes any size."
    )


def _damaged(name: str, error: Exception) -> InputError:
    return InputError(f"{name} is damaged or cut off ({error}). Download or pack it again.")


class _Zstd:
    """A zstd stream that reports a cut-off frame, where the library's own reader just stops."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._frame: Any = None
        self._packed = b""
        self._unpacked = io.BytesIO()

    def read(self, size: int) -> bytes:
        while not (data := self._unpacked.read(size)):
            # Small steps, because a kilobyte of zstd can unpack to 32 MB.
            packed, self._packed = self._packed or self._file.read(1024), b""
            if not packed:
                if self._frame:
                    raise EOFError("it ends in the middle of a frame")
                break
            self._frame = self._frame or zstandard.ZstdDecompressor(max_window_size=1 << 27).decompressobj()
            self._unpacked = io.BytesIO(self._frame.decompress(packed))
            if self._frame.eof:
                self._packed, self._frame = self._frame.unused_data, None
        return data


class _Guarded(io.RawIOBase):
    """Turns damage and excess into `InputError` at the moment of reading."""

    def __init__(self, stream: IO[bytes], name: str, limit: int | None) -> None:
        self._stream, self._name, self._limit, self._count = stream, name, limit, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(len(buffer))
        except _DAMAGE as error:
            raise _damaged(self._name, error) from error
        self._count += len(data)
        if self._limit and self._count > self._limit:
            raise _too_large(self._name)
        buffer[: len(data)] = data
        return len(data)
