"""A decoder, a code and a seed."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from .. import _native
from .._errors import InvalidInput

DECODERS: tuple[str, ...] = tuple(_native.decoders())
"""The names of the decoders."""


class Replay(NamedTuple):
    """One trial in full."""

    key: list[list[int]]
    """The positions in the first column of each block."""
    error: list[int]
    """The positions of the errors. Bit j of block i is position i·r + j."""
    iterations: int | None
    """`None` if the decoder failed."""


@dataclass(frozen=True)
class Experiment:
    """A numbered series of trials, each with a fresh key and an error of weight exactly t.

    The fields are the flags of `codekem lab dfr`. Those from `thresholds` on tune the decoder,
    and `None` takes its default. One that the decoder lacks raises `InvalidInput`, as does an
    impossible code.
    """

    decoder: str
    _: KW_ONLY
    n0: int = 2
    r: int
    w: int
    t: int
    seed: int = 1
    thresholds: Sequence[int] | None = None
    delta: int | None = None
    passes: int | None = None
    attempts: int | None = None
    affine: tuple[float, float, int] | None = None
    """The slope, the intercept and the floor of a threshold that follows the syndrome's weight."""

    def __post_init__(self) -> None:
        # A list could change after it was checked.
        for name in "thresholds", "affine":
            if getattr(self, name) is not None:
                object.__setattr__(self, name, tuple(getattr(self, name)))
        _native.Experiment(self)

    def replay(self, trial: int) -> Replay:
        """Runs one trial, and shows it."""
        check_numbers(trial, trial + 1)
        return Replay(*_native.Experiment(self).replay(trial))


def check_numbers(start: int, stop: int) -> None:
    """Refuses a range of trials that results cannot hold."""
    if start < 0 or stop > _native.MAX_TRIALS:
        raise InvalidInput(f"trials are numbered from 0, and stay below {_native.MAX_TRIALS:.0e}")
