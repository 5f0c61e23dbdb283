"""Work on many files, on all cores."""

import json
import pathlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _native, _streams
from ._answers import Pins
from ._errors import Error
from ._keyring import Identities, Recipients, public_keys, secret_keys
from ._streams import Path

_Progress: TypeAlias = Callable[[int, int], object] | None


@dataclass(frozen=True)
class FileResult:
    """What became of one file."""

    path: pathlib.Path
    """The file that was read."""
    size: int | None
    """The length of its plaintext, or `None` if it failed."""
    error: str | None
    """Why it failed, or `None`."""


@dataclass(frozen=True)
class Report:
    """What became of each file."""

    files: list[FileResult]
    """In the order of their paths."""

    @property
    def failures(self) -> list[FileResult]:
        """Those that failed."""
        return [file for file in self.files if file.error is not None]


class Incomplete(Error):
    """Some files failed. All the others are done, and `report` has the outcome of each."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        failures, count = self.report.failures, len(self.report.files)
        first = f"{_streams.printable(str(failures[0].path))}: {failures[0].error}"
        return f"{len(failures)} of {count} files failed, the first being {first}"


def encrypt_folder(
    source: Path,
    destination: Path,
    recipients: Recipients = (),
    *,
    passphrase: str | None = None,
    armor: bool = False,
    pins: Pins = None,
    progress: _Progress = None,
) -> Report:
    """Encrypts each file below `source` to one below `destination`, with `.age` after its name.

    The keys are as for `encrypt_file`. `progress` is called with the bytes done and their total.
    A file that fails does not stop the others, but raises `Incomplete` at the end.
    """
    ends = _streams.name(source), _streams.name(destination)
    keys = public_keys(recipients, passphrase, pins)
    return _report(_native.encrypt_folder(*ends, keys, armor, progress))


def decrypt_folder(
    source: Path,
    destination: Path,
    identities: Identities = (),
    *,
    passphrase: str | None = None,
    pins: Pins = None,
    progress: _Progress = None,
) -> Report:
    """The reverse of `encrypt_folder`, with the keys of `decrypt_file`."""
    ends = _streams.name(source), _streams.name(destination)
    keys = secret_keys(identities, passphrase, pins)
    return _report(_native.decrypt_folder(*ends, keys, progress))


def verify(
    paths: Path | Iterable[Path],
    identities: Identities = (),
    *,
    passphrase: str | None = None,
    pins: Pins = None,
    progress: _Progress = None,
) -> Report:
    """Authenticates every byte of files, or of folders of them, and writes no plaintext.

    It goes on after a bad file, and raises `Incomplete` at the end.
    """
    keys = secret_keys(identities, passphrase, pins)
    return _report(_native.verify(_streams.names(paths), keys, progress))


def rekey(
    paths: Path | Iterable[Path],
    identities: Identities,
    recipients: Recipients,
    *,
    passphrase: str | None = None,
    pins: Pins = None,
    allow_lockout: bool = False,
    progress: _Progress = None,
) -> Report:
    """Re-encrypts files, or folders of them, in place and to exactly `recipients`.

    After an interruption every file is whole, and the same call finishes the job. A file that fails
    does not stop the others, but raises `Incomplete` at the end.

    Args:
        paths: One path or several.
        identities: The keys that open the files now, and one that will afterwards.
        recipients: The keys that are to open them.
        passphrase: That of a protected key among `identities`, or of the files.
        pins: The secret that each age plugin gets if it asks for one, by the plugin's name.
        allow_lockout: Goes ahead even if none of `identities` will open the files afterwards.
        progress: Called with the bytes done and their total.
    """
    old, new = secret_keys(identities, passphrase, pins), public_keys(recipients, None, pins)
    return _report(_native.rekey(_streams.names(paths), old, new, allow_lockout, progress))


def inspect(
    paths: Path | Iterable[Path],
    identities: Identities | None = None,
    *,
    passphrase: str | None = None,
    pins: Pins = None,
) -> list[dict[str, Any]]:
    """Says what each key file or encrypted file is, as `codekem inspect --json` does.

    With `identities`, it also says which of them open each encrypted file. The dictionary of a file
    that is neither has only `path` and `error`.
    """
    keys = None if identities is None else secret_keys(identities, passphrase, pins)
    return [
        {"path": path} | ({"error": error} if found is None else json.loads(found))
        for path, found, error in _native.inspect(_streams.names(paths), keys)
    ]


def _report(entries: list[tuple[str, int | None, str | None]]) -> Report:
    report = Report([FileResult(pathlib.Path(path), size, why) for path, size, why in entries])
    if report.failures:
        raise Incomplete(report)
    return report
