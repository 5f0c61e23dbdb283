"""Paths and binary file objects, as the native module takes them."""

import errno
import io
import os
import re
from collections.abc import Callable
from typing import Protocol, TypeAlias

from ._errors import InvalidInput
from ._keys import Buffer


class Readable(Protocol):
    def read(self, size: int, /) -> Buffer | None: ...


class Writable(Protocol):
    def write(self, data: bytes, /) -> object: ...


Path: TypeAlias = str | os.PathLike[str]

# The native module refuses a longer key file, and says so.
_MAX_KEY_FILE = 128 << 20
_SECRET_KEY = re.compile(r"AGE-(SECRET-KEY|PLUGIN)-\S{50}|PRIVATE KEY-----", re.IGNORECASE)


def name(path: Path) -> str:
    """The text of a path."""
    text = os.fsdecode(path)
    if "\0" in text:
        raise InvalidInput("the path has a null character")
    return text


def source(file: Path | Readable) -> str | Callable[[int], Buffer]:
    """A path, or a function that gives no bytes only at the end."""
    if isinstance(file, str | os.PathLike):
        return name(file)
    _check(file, "read")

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
    _check(file, "write")

    def write(data: bytes) -> None:
        # Only raw files and sockets may write a part. What others return can mean anything.
        if not isinstance(file, io.RawIOBase):
            file.write(data)
            return
        rest = memoryview(data)
        while rest:
            count = file.write(rest)
            if not count:
                raise _would_block()
            rest = rest[count:]

    return write


def key_file(path: Path) -> tuple[str, bytes]:
    """The name and the contents of a key file."""
    text = name(path)
    # An OSError would show the name.
    if _SECRET_KEY.search(text) and not os.path.exists(text):
        raise InvalidInput("a path is needed here, and this looks like the text of a secret key")
    with open(text, "rb") as file:
        return printable(text), read_up_to(file, _MAX_KEY_FILE + 1)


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


def _check(file: object, method: str) -> None:
    if isinstance(file, io.TextIOBase):
        raise TypeError("the file must be open in binary mode")
    if not hasattr(file, method):
        hint = ": wrap it in io.BytesIO" if isinstance(file, bytes | bytearray | memoryview) else ""
        raise TypeError(f"a path or a binary file is needed, not {type(file).__name__}{hint}")


def _would_block() -> BlockingIOError:
    return BlockingIOError(errno.EAGAIN, "the file is not ready, and must be in blocking mode")
