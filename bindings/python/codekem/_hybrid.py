"""Identities and recipients, which seal and open messages."""

import io
from typing import Any, Self

from . import _native, _streams
from ._answers import answers, encode, key_file, new_answers
from ._keys import Buffer, Private, Public
from ._streams import Path


class Recipient(Public[_native.Recipient]):
    """A public key that messages and files are encrypted to."""

    __slots__ = ()

    @classmethod
    def from_public_bytes(cls, data: Buffer) -> Self:
        """Reads what `public_bytes_raw` gave. The bytes name their scheme."""
        return cls._of(_native.Recipient.from_bytes(data))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Reads an `age1codekem1…` line."""
        return cls._of(_native.Recipient.from_text(("the text", encode(text))))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads a file with one public key, such as `codekem keygen` writes."""
        return cls._of(_native.Recipient.from_text(key_file(path)))

    def to_text(self) -> str:
        """The `age1codekem1…` line, without a line break."""
        return self._native.to_text()

    def save(self, path: Path) -> None:
        """Writes a key file. It never replaces one, and raises `FileExistsError` instead."""
        text = encode(self.to_text() + "\n")
        _native.write_file(_streams.name(path), text, replace=False, private=False)

    @property
    def fingerprint(self) -> str:
        """The SHA3-256 of the key's bytes in hex, as `codekem inspect` shows it."""
        return self._native.fingerprint().hex()

    def seal(self, message: Buffer, context: Buffer = b"") -> bytes:
        """Encrypts `message` so that only the key's owner can read it.

        `context` is authenticated but not stored, and `Identity.open` needs the same one. Anyone
        who has the recipient can seal, so a message does not prove who sent it.
        """
        return self._native.seal(message, context)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_public_bytes, (self.public_bytes_raw(),)


class Identity(Private[_native.Identity]):
    """A secret key that opens messages and files.

    Its stored forms hold a seed, so reading one runs key generation: keep the object.
    """

    __slots__ = ()

    @classmethod
    def generate(cls, scheme: str = _native.DEFAULT_SCHEME) -> Self:
        """Makes a new key, for one of `codekem.SCHEMES`."""
        return cls._of(_native.Identity.generate(scheme))

    @classmethod
    def from_seed_bytes(cls, scheme: str, seed: Buffer) -> Self:
        """The key of a secret, uniformly random seed of 32 bytes."""
        return cls._of(_native.Identity.from_seed(scheme, seed))

    @classmethod
    def from_private_bytes(cls, data: Buffer) -> Self:
        """Reads what `private_bytes_raw` gave. The bytes name their scheme."""
        return cls._of(_native.Identity.from_bytes(data))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Reads an `AGE-PLUGIN-CODEKEM-1…` line."""
        return cls._of(_native.Identity.from_text(("the text", encode(text)), answers(None)))

    @classmethod
    def load(cls, path: Path, *, passphrase: str | None = None) -> Self:
        """Reads a file with one secret key, such as `codekem keygen` writes.

        A missing or wrong passphrase raises `InvalidInput`.
        """
        return cls._of(_native.Identity.from_text(key_file(path), answers(passphrase)))

    def to_text(self) -> str:
        """The `AGE-PLUGIN-CODEKEM-1…` line, which is secret, without a line break."""
        return self._native.to_text()

    def save(self, path: Path, *, passphrase: str | None = None) -> None:
        """Writes a key file that only its owner can read, under a passphrase if one is given.

        It never replaces a file, and raises `FileExistsError` instead.
        """
        name = _streams.name(path)
        text = encode(self.to_text() + "\n")
        if passphrase is not None:
            source, locked = _streams.source(io.BytesIO(text)), io.BytesIO()
            _native.encrypt(source, locked.write, ([], [], new_answers(passphrase)), armor=True)
            text = locked.getvalue()
        _native.write_file(name, text, replace=False, private=True)

    def public_key(self) -> Recipient:
        """The public half, for senders."""
        return Recipient._of(self._native.public_key())

    def open(self, sealed: Buffer, context: Buffer = b"") -> bytes:
        """Decrypts what `Recipient.seal` gave, or raises `DecryptionError`."""
        return self._native.open(sealed, context)
