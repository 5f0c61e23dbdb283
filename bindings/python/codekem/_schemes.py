"""The table of schemes."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from . import _native


@dataclass(frozen=True, kw_only=True)
class Scheme:
    """A row of `SCHEMES`. Sizes are in bytes, and all but the last are those of `codekem.kem`."""

    name: str
    revision: str
    """The revision of the specification whose bytes this release gives."""
    trust: str
    """`"recommended"` or `"caution"`."""
    reason: str
    """The reason for `trust`."""
    category: int
    """The NIST security category that the designers claim."""
    public_key_size: int
    private_key_size: int
    ciphertext_size: int
    seed_size: int
    seal_overhead: int
    """How much longer a sealed message is than its contents."""


SCHEMES: Mapping[str, Scheme] = MappingProxyType(
    {row["name"]: Scheme(**row) for row in _native.schemes()}
)
"""Every scheme, by name."""


def backend() -> str:
    """The name of the vector code that this processor runs, such as `avx2` or `portable`."""
    return _native.backend()
