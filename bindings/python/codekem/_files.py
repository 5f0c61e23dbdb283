"""Encrypted files, in the age format."""

import os
from collections.abc import Iterable
from typing import TypeAlias, TypeVar

from . import _native, _streams
from ._errors import InvalidInput
from ._hybrid import Identity, Recipient, check_new, encode
from ._streams import Path, Readable, Writable

_Text: TypeAlias = str | os.PathLike[str]
_Key = TypeVar("_Key", Recipient, Identity)


def encrypt_file(
    source: Path | Readable,
    destination: Path | Writable,
    recipients: Recipient | _Text | Iterable[Recipient | _Text] = (),
    *,
    passphrase: str | None = None,
    armor: bool = False,
) -> None:
    """Encrypts a file of any size, on several cores, as `codekem encrypt` does.

    Args:
        source: A path, or a binary file object, which is read to its end.
        destination: A path, which is replaced only on success and may be the source; or a binary
            file object, which is neither flushed nor closed.
        recipients: One key or several. Each is a `Recipient`, the text of any key that age takes,
            or a key file as a `pathlib.Path`.
        passphrase: Encrypts under this instead of to keys.
        armor: Writes text instead of binary.
    """
    check_new(passphrase)
    ends = _streams.source(source), _streams.destination(destination)
    keys, files = _sort(recipients, Recipient, destination)
    if passphrase is not None and (keys or files):
        raise InvalidInput("a file is encrypted to recipients or under a passphrase, not both")
    _native.encrypt(*ends, [key._native for key in keys], files, passphrase, armor)


def decrypt_file(
    source: Path | Readable,
    destination: Path | Writable,
    identities: Identity | _Text | Iterable[Identity | _Text] = (),
    *,
    passphrase: str | None = None,
) -> None:
    """Decrypts a binary or armored file, as `codekem decrypt` does, or raises `DecryptionError`.

    Args:
        source: A path, or a binary file object, which is read to its end.
        destination: A path, which is replaced only on success and may be the source; or a binary
            file object. That receives only authentic plaintext, but after an error not all of it.
        identities: One key or several to try. Each is an `Identity`, the text of any secret key
            that age takes, or a key file as a `pathlib.Path`.
        passphrase: That of the file, or of a protected key among `identities`.
    """
    ends = _streams.source(source), _streams.destination(destination)
    keys, files = _sort(identities, Identity, destination)
    _native.decrypt(*ends, [key._native for key in keys], files, passphrase)


def _sort(
    given: object, kind: type[_Key], destination: Path | Writable
) -> tuple[list[_Key], list[tuple[str, bytes]]]:
    """The key objects, and the names and contents of the rest."""
    if not isinstance(given, Iterable) or isinstance(given, str | bytes):
        given = [given]
    keys, files = [], []
    for number, key in enumerate(given, 1):
        if isinstance(key, kind):
            keys.append(key)
        elif isinstance(key, os.PathLike):
            files.append(_streams.key_file(key))
            if _is_at(key, destination):
                raise InvalidInput(f"the destination is the key file {files[-1][0]}")
        elif isinstance(key, str):
            # A key's text is never shown to the system as a path: even the shortest is longer.
            if len(key) < 60 and os.path.isfile(key):
                raise InvalidInput("a str is the text of a key: give its file as a pathlib.Path")
            files.append((f"key number {number}", encode(key)))
        else:
            wanted = f"codekem.{kind.__name__}, str or pathlib.Path"
            raise TypeError(f"a key here is a {wanted}, not {type(key).__name__}")
    return keys, files


def _is_at(key: Path, destination: Path | Writable) -> bool:
    if isinstance(destination, str | os.PathLike) and os.path.isfile(destination):
        return os.path.samefile(key, destination)
    return False
