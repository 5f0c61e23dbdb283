"""Paths and binary file objects, as the native module takes them."""

import errno
import io
import os
import stat
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeAlias

from . import _native
from ._errors import InvalidInput
from ._keys import Buffer


class Readable(Protocol):
    def read(self, size: int, /) -> Buffer | None: ...


class Writable(Protocol):
    def write(self, data: bytes, /) -> object: ...


Path: TypeAlias = str | os.PathLike[str]

Source: TypeAlias = str | tuple[Callable[[int], Buffer], bool, str | None]


def name(path: Path) -> str:
    """The text of a path."""
    text = os.fsdecode(path)
    if "\0" in text:
        raise InvalidInput("the path has a null character")
    # An OSError would show the name, and a new file would bear it.
    if _native.mentions_secret(printable(text)) and not os.path.exists(text):
        raise InvalidInput("a path is needed here, and this looks like the text of a secret key")
    return text


def names(paths: Path | Iterable[Path]) -> list[str]:
    """The text of one path, or of each of several."""
    found = [name(paths)] if isinstance(paths, str | os.PathLike) else list(map(name, paths))
    if not found:
        raise InvalidInput("there is no path")
    return found


def source(file: Path | Readable) -> Source:
    """A path, or a function that gives no bytes only at the end, and what is known of its file."""
    if isinstance(file, str | os.PathLike):
        return name(file)
    read, number = reader(file), _descriptor(file)
    stream: Any = file
    is_whole = getattr(file, "seekable", lambda: False)() and stream.tell() == 0
    return read, is_whole, None if number is None else f"/dev/fd/{number}"


def _descriptor(file: object) -> int | None:
    """That of a file object which passes its bytes on unchanged."""
    raw = getattr(file, "raw", file)
    return raw.fileno() if isinstance(raw, io.FileIO) else None


def ends(
    source_file: Path | Readable, destination_file: Path | Writable
) -> tuple[Source, str | Callable[[bytes], None]]:
    """A source and a destination. Writing into the former would go on until the disk is full."""
    both = source(source_file), destination(destination_file)
    read = both[0] if isinstance(both[0], str) else _descriptor(source_file)
    if read is not None and (written := _descriptor(destination_file)) is not None:
        status = os.stat(written)
        if stat.S_ISREG(status.st_mode) and os.path.samestat(os.stat(read), status):
            raise InvalidInput("the destination is the source's file: give its path to replace it")
    return both


def reader(file: Readable) -> Callable[[int], Buffer]:
    """A function that gives no bytes only at the end."""
    check(file, "read")

    def read(size: int) -> Buffer:
        data = file.read(size)
        if data is None:
            raise _would_block()
        return data

    return read


def destination(file: Path | Writable) -> str | Callable[[bytes], None]:
    """A path, or a function that writes all that it is given."""
    if isinstance(file, str | os.PathLike):
        return name(file)
    check(file, "write")

    def write(data: bytes) -> None:
        while data:
            count = file.write(data)
            if count is None and isinstance(file, io.RawIOBase) or count == 0:
                raise _would_block()
            # An object that gives no count takes everything or raises.
            if not isinstance(count, int) or isinstance(count, bool):
                return
            if count < 0:
                raise OSError(errno.EIO, "the file's write() gave a negative count")
            data = data[count:]

    return write


def read_up_to(file: io.BufferedReader, limit: int) -> bytes:
    """As `file.read(limit)`, which would set aside that much memory first."""
    pieces = []
    while piece := file.read(min(limit, 1 << 20)):
        pieces.append(piece)
        limit -= len(piece)
    return b"".join(pieces)


def printable(text: str) -> str:
    """A name for messages, even if the file system's is not Unicode."""
    return text.encode(errors="backslashreplace").decode()


def check(file: object, method: str) -> None:
    """Refuses what is not a binary file object with this method."""
    if isinstance(file, io.TextIOBase):
        raise TypeError("the file must be open in binary mode")
    if not hasattr(file, method):
        hint = ": wrap it in io.BytesIO" if isinstance(file, bytes | bytearray | memoryview) else ""
        raise TypeError(f"a path or a binary file is needed, not {type(file).__name__}{hint}")


def _would_block() -> BlockingIOError:
    return BlockingIOError(errno.EAGAIN, "the file is not ready, and must be in blocking mode")
