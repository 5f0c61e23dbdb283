"""Secrets and keys' texts, as the native module takes them."""

from collections.abc import Mapping
from typing import TypeAlias

from . import _streams
from ._errors import InvalidInput
from ._streams import Path

Answers: TypeAlias = tuple[str | None, dict[str, str]]
Pins: TypeAlias = Mapping[str, str] | None


def answers(passphrase: str | None, pins: Pins = None) -> Answers:
    """A passphrase, and the PIN for each plugin."""
    named = {plugin.lower(): _secret(pin) for plugin, pin in (pins or {}).items()}
    return None if passphrase is None else _secret(passphrase), named


def new_answers(passphrase: str | None, pins: Pins = None) -> Answers:
    """The same for encrypting, where an empty passphrase would protect nothing."""
    if passphrase == "":
        raise InvalidInput("the passphrase is empty")
    return answers(passphrase, pins)


def _secret(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a passphrase or a PIN is a str, not {type(text).__name__}")
    # A UnicodeEncodeError would hold the secret.
    if text.encode(errors="replace").decode() != text:
        raise InvalidInput("the passphrase or PIN is not valid Unicode")
    return text


def encode(text: str) -> bytes:
    """The bytes of a key's text. A `UnicodeEncodeError` would hold the key, so none is raised."""
    if not isinstance(text, str):
        raise TypeError(f"a key's text is a str, not {type(text).__name__}")
    return text.encode(errors="replace")


def key_file(path: Path) -> tuple[str, str]:
    """A key file's name for messages, and its path."""
    text = _streams.name(path)
    return _streams.printable(text), text
