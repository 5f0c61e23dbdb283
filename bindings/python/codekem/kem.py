"""The KEMs alone, with the bytes that their specifications define.

>>> private_key = PrivateKey.generate("hqc-1")
>>> sent = private_key.public_key().encapsulate()
>>> private_key.decapsulate(sent.ciphertext) == sent.shared_secret
True

These bytes name neither their scheme nor its revision, and nothing backs the KEM up if it falls.
To store keys or encrypt messages, prefer `codekem.Identity`.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from . import _native
from ._errors import InvalidInput
from ._keys import Buffer, Private, Public

__all__ = ["Encapsulation", "PrivateKey", "PublicKey"]


def _file(data: Buffer | str) -> Buffer:
    return data.encode(errors="replace") if isinstance(data, str) else data


class Encapsulation(NamedTuple):
    """A fresh secret of 32 bytes, and the ciphertext that carries it."""

    shared_secret: bytes
    ciphertext: bytes

    def __repr__(self) -> str:
        return f"Encapsulation(shared_secret=<hidden>, ciphertext=<{len(self.ciphertext)} bytes>)"


class PublicKey(Public[_native.PublicKey]):
    """A KEM's public key."""

    __slots__ = ()

    @classmethod
    def from_public_bytes(cls, scheme: str, data: Buffer) -> Self:
        """Reads a key in the specification's format."""
        return cls._of(_native.PublicKey.from_bytes(scheme, data))

    @classmethod
    def from_spki(cls, data: Buffer | str) -> Self:
        """Reads a SubjectPublicKeyInfo, in DER or PEM. The file names its scheme."""
        return cls._of(_native.PublicKey.from_spki(_file(data)))

    def to_spki(self, encoding: Literal["pem", "der"] = "pem") -> bytes:
        """The key as a SubjectPublicKeyInfo."""
        return self._native.to_spki(encoding)

    def encapsulate(self) -> Encapsulation:
        """Makes a fresh secret, and the ciphertext that carries it to the key's owner."""
        return Encapsulation(*self._native.encapsulate())

    def encapsulate_batch(self, count: int) -> list[Encapsulation]:
        """What `count` calls of `encapsulate` give, but faster in HQC and Classic McEliece."""
        return [Encapsulation(*pair) for pair in self._native.encapsulate_batch(count)]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_public_bytes, (self.scheme, self.public_bytes_raw())


class PrivateKey(Private[_native.PrivateKey]):
    """A KEM's secret key."""

    __slots__ = ()

    @classmethod
    def generate(cls, scheme: str) -> Self:
        """Makes a new key, for one of `codekem.SCHEMES`."""
        return cls._of(_native.PrivateKey.generate(scheme))

    @classmethod
    def from_seed_bytes(cls, scheme: str, seed: Buffer) -> Self:
        """The key of a secret seed: the `seed_size` bytes that key generation would draw."""
        return cls._of(_native.PrivateKey.from_seed(scheme, seed))

    @classmethod
    def from_private_bytes(cls, scheme: str, data: Buffer) -> Self:
        """Reads a key in the specification's format."""
        return cls._of(_native.PrivateKey.from_bytes(scheme, data))

    @classmethod
    def from_pkcs8(cls, data: Buffer | str) -> Self:
        """Reads a PKCS #8 file without a passphrase, in DER or PEM. The file names its scheme."""
        return cls._of(_native.PrivateKey.from_pkcs8(_file(data)))

    def to_pkcs8(self, encoding: Literal["pem", "der"] = "pem") -> bytes:
        """The key as a PKCS #8 file, without a passphrase. It is secret, and cannot be wiped."""
        return self._native.to_pkcs8(encoding)

    def public_key(self) -> PublicKey:
        """The public key. For a key that was read, the first call runs key generation."""
        return PublicKey._of(self._native.public_key())

    def decapsulate(self, ciphertext: Buffer) -> bytes:
        """The secret that `ciphertext` carries.

        A damaged ciphertext, or one for another key, is no error: it yields an unrelated secret.
        Only a wrong length raises `InvalidInput`, or in Classic McEliece a set padding bit.
        """
        return self._native.decapsulate(ciphertext)

    def decapsulate_batch(self, ciphertexts: Iterable[Buffer]) -> list[bytes | InvalidInput]:
        """What `decapsulate` gives for each ciphertext, but faster in HQC and Classic McEliece.

        One of the wrong length or padding spoils no other: its `InvalidInput` is not raised, but
        takes its secret's place in the list.
        """
        return self._native.decapsulate_batch(ciphertexts)
