"""The schemes of five papers on McEliece and Niederreiter. **They are for study only.**

Their time depends on secrets, and each has a further weakness, which `SCHEMES` gives.

>>> public_key, private_key = generate("goppa-mceliece:m=10,n=1024,t=50")
>>> private_key.decrypt(public_key.encrypt(b"1978"), decoder="trace")
b'1978'

Keys and ciphertexts have the bytes of the files of `codekem research`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from . import _native
from ._keys import Buffer, Private, Public

__all__ = ["SCHEMES", "KeyPair", "PrivateKey", "PublicKey", "Scheme", "generate"]


@dataclass(frozen=True, kw_only=True)
class Scheme:
    """A row of `SCHEMES`."""

    name: str
    parameters: str
    reason: str
    """Why the scheme is for study only."""
    decoders: tuple[str, ...]
    """The decoders that decrypt it. The first is the default."""


SCHEMES: Mapping[str, Scheme] = MappingProxyType(
    {row["name"]: Scheme(**row) for row in _native.research_schemes()}
)
"""The papers' parameter sets, by name."""


class PublicKey(Public[_native.ResearchPublicKey]):
    """A key that encrypts, for study only."""

    __slots__ = ()

    @classmethod
    def from_public_bytes(cls, data: Buffer) -> Self:
        """Reads what `public_bytes_raw` gave. The bytes name their scheme."""
        return cls._of(_native.ResearchPublicKey.from_bytes(data))

    def encrypt(self, message: Buffer, *, textbook: bool = False) -> bytes:
        """Encrypts a message of any length. With `textbook` it uses the bare scheme, which lets
        anyone alter the message, and with a systematic McEliece key read it."""
        return self._native.encrypt(message, textbook)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_public_bytes, (self.public_bytes_raw(),)


class PrivateKey(Private[_native.ResearchPrivateKey]):
    """A key that decrypts, for study only."""

    __slots__ = ()

    @classmethod
    def from_private_bytes(cls, data: Buffer) -> Self:
        """Reads what `private_bytes_raw` gave. The bytes name their scheme."""
        return cls._of(_native.ResearchPrivateKey.from_bytes(data))

    def decrypt(
        self, ciphertext: Buffer, *, textbook: bool = False, decoder: str | None = None
    ) -> bytes:
        """Decrypts, or raises `DecryptionError`, which QC-MDPC may do for an honest ciphertext.

        `textbook` must be as it was for `encrypt`. `decoder` is one of the scheme's.
        """
        return self._native.decrypt(ciphertext, textbook, decoder)


class KeyPair(NamedTuple):
    """What `generate` gives. Keep both, since a private key here cannot give its public key."""

    public_key: PublicKey
    private_key: PrivateKey


def generate(scheme: str) -> KeyPair:
    """Makes keys for one of `SCHEMES`, or for a family at other parameters, as in
    `qcmdpc-mceliece:r=4801,w=90,t=84`."""
    public, private = _native.research_keys(scheme)
    return KeyPair(PublicKey._of(public), PrivateKey._of(private))
