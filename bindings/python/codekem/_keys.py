"""What all keys have in common."""

import sys
from typing import TYPE_CHECKING, Any, Generic, Never, NoReturn, Protocol, Self, TypeVar

if sys.version_info >= (3, 12):
    from collections.abc import Buffer
elif TYPE_CHECKING:
    from typing_extensions import Buffer
else:
    Buffer = bytes | bytearray | memoryview

__all__ = ["Buffer", "Private", "Public"]


class _Native(Protocol):
    def scheme(self) -> str: ...
    def to_bytes(self) -> bytes: ...


_N = TypeVar("_N", bound=_Native)


class _Key(Generic[_N]):
    __slots__ = ("__weakref__", "_native")
    _native: _N

    def __init__(self, *_args: Never) -> None:
        """Keys come from the class methods, not from this."""
        raise TypeError(f"a {type(self).__name__} is generated or read, by its class methods")

    @classmethod
    def _of(cls, native: _N) -> Self:
        key = object.__new__(cls)
        key._native = native
        return key

    @property
    def scheme(self) -> str:
        """The name of the key's scheme."""
        return self._native.scheme()

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__name__} {self.scheme}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


class Public(_Key[_N]):
    """A public key, which compares by value."""

    __slots__ = ()

    def public_bytes_raw(self) -> bytes:
        """The bytes that `from_public_bytes` reads."""
        return self._native.to_bytes()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Public):
            return NotImplemented
        return (self.scheme, self.public_bytes_raw()) == (other.scheme, other.public_bytes_raw())

    def __hash__(self) -> int:
        return hash(self.public_bytes_raw())


class Private(_Key[_N]):
    """A secret key, which leaves the process only when it is asked to."""

    __slots__ = ()

    def private_bytes_raw(self) -> bytes:
        """The bytes that `from_private_bytes` reads. They are secret, and cannot be wiped."""
        return self._native.to_bytes()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a secret key is never pickled: to send one, use private_bytes_raw()")
