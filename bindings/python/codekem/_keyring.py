"""The keys that a call is given, as the native module takes them."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from . import _native
from ._answers import Answers, Pins, answers, encode, key_file, new_answers
from ._errors import InvalidInput
from ._hybrid import Identity, Recipient

_Text: TypeAlias = str | os.PathLike[str]
_KeyFile: TypeAlias = tuple[str, str | bytes | _native.Identity]

Recipients: TypeAlias = Recipient | _Text | Iterable[Recipient | _Text]
Identities: TypeAlias = Identity | _Text | Iterable[Identity | _Text]


def public_keys(
    given: Recipients, passphrase: str | None, pins: Pins, destination: object = None
) -> tuple[list[_native.Recipient], list[_KeyFile], Answers]:
    """What to encrypt to. `destination` must be none of the key files."""
    keys, files = [], []
    for name, key in _named(given):
        if isinstance(key, Recipient):
            keys.append(key._native)
        else:
            files.append(_text_or_file(name, key, "Recipient", destination))
    if passphrase is not None and (keys or files):
        raise InvalidInput("a file is encrypted to recipients or under a passphrase, not both")
    return keys, files, new_answers(passphrase, pins)


def secret_keys(
    given: Identities, passphrase: str | None, pins: Pins, destination: object = None
) -> tuple[list[_KeyFile], Answers]:
    """What to decrypt with. `destination` must be none of the key files."""
    files: list[_KeyFile] = []
    for name, key in _named(given):
        if isinstance(key, Identity):
            files.append((name, key._native))
        else:
            files.append(_text_or_file(name, key, "Identity", destination))
    return files, answers(passphrase, pins)


def _named(given: object) -> list[tuple[str, object]]:
    """One key or several, each with its name for messages."""
    keys = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    return [(f"key number {number}", key) for number, key in enumerate(keys, 1)]


def _text_or_file(name: str, key: object, other_kind: str, destination: object) -> _KeyFile:
    if isinstance(key, os.PathLike):
        file = key_file(key)
        if _is_at(key, destination):
            raise InvalidInput(f"the destination is the key file {file[0]}")
        return file
    if not isinstance(key, str):
        wanted = f"codekem.{other_kind}, str or pathlib.Path"
        raise TypeError(f"a key here is a {wanted}, not {type(key).__name__}")
    # A key's text is never shown to the system as a path: even the shortest is longer.
    if len(key) < 60 and os.path.isfile(key):
        raise InvalidInput("a str is the text of a key: give its file as a pathlib.Path")
    return name, encode(key)


def _is_at(key: os.PathLike[str], destination: object) -> bool:
    if isinstance(destination, str | os.PathLike) and os.path.isfile(destination):
        return os.path.samefile(key, destination)
    return False
