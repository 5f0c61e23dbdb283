"""Reading any part of an encrypted file."""

import errno
import io
import operator
import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import Protocol

from . import _native, _streams
from ._answers import Pins
from ._keyring import Identities, secret_keys
from ._keys import Buffer
from ._streams import Path, Readable


class Seekable(Readable, Protocol):
    def seek(self, offset: int, whence: int, /) -> object: ...
    def tell(self) -> int: ...


def open_file(
    source: Path | Seekable,
    identities: Identities = (),
    *,
    passphrase: str | None = None,
    pins: Pins = None,
) -> io.BufferedReader:
    """Gives the plaintext of an encrypted file as a binary file object that can seek.

    Only the chunks of 64 KiB that are read are decrypted, so `tarfile` and `zipfile` can take one
    member out of a huge archive. A file that was cut short raises `DecryptionError` here, and other
    damage does when it is read.

    Args:
        source: A path, or a binary file object that can seek, which stays open.
        identities: The keys to try, as for `decrypt_file`. So are `passphrase` and `pins`.
    """
    keys = secret_keys(identities, passphrase, pins)
    with ExitStack() as opened:
        if isinstance(source, str | os.PathLike):
            source = opened.enter_context(open(_streams.name(source), "rb", buffering=0))
        native = _native.Reader(_streams.reader(source), _seeker(source), keys)
        return io.BufferedReader(_Plaintext(native, opened.pop_all()))


def _seeker(file: Seekable) -> Callable[[int, int], int]:
    _streams.check(file, "seek")

    def seek(offset: int, whence: int) -> int:
        # Not every file object returns its new position.
        file.seek(offset, whence)
        return file.tell()

    return seek


class _Plaintext(io.RawIOBase):
    def __init__(self, native: _native.Reader, opened: ExitStack) -> None:
        self._native: _native.Reader | None = native
        self._opened = opened
        self._position = 0

    def _reader(self) -> _native.Reader:
        if self._native is None:
            raise ValueError("I/O operation on closed file")
        return self._native

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer, /) -> int:
        view = memoryview(buffer).cast("B")
        data = self._reader().read_at(self._position, len(view))
        view[: len(data)] = data
        self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        bases = {os.SEEK_SET: 0, os.SEEK_CUR: self._position, os.SEEK_END: self._reader().size()}
        if whence not in bases:
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        position = bases[whence] + operator.index(offset)
        if position < 0:
            # As for a file on the disk. zipfile relies on it.
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = position
        return position

    def close(self) -> None:
        # This wipes the key and the last chunk.
        self._native = None
        self._opened.close()
        super().close()
