"""Encrypted files, in the age format."""

from . import _native, _streams
from ._answers import Pins, answers, new_answers
from ._keyring import Identities, Recipients, public_keys, secret_keys
from ._streams import Path, Readable, Writable


def encrypt_file(
    source: Path | Readable,
    destination: Path | Writable,
    recipients: Recipients = (),
    *,
    passphrase: str | None = None,
    armor: bool = False,
    pins: Pins = None,
) -> None:
    """Encrypts a file of any size, on several cores, as `codekem encrypt` does.

    Args:
        source: A path, or a binary file object, which is read to its end.
        destination: A path, which is replaced only on success and may be the source; or a binary
            file object, which is neither flushed nor closed. A secret key is never replaced, but
            raises `FileExistsError`.
        recipients: One key or several. Each is a `Recipient`, the text of any key that age takes,
            or a key file as a `pathlib.Path`.
        passphrase: Encrypts under this instead of to keys.
        armor: Writes text instead of binary.
        pins: The secret that each age plugin gets if it asks for one, by the plugin's name.
    """
    ends = _streams.ends(source, destination)
    _native.encrypt(*ends, public_keys(recipients, passphrase, pins, destination), armor)


def decrypt_file(
    source: Path | Readable,
    destination: Path | Writable,
    identities: Identities = (),
    *,
    passphrase: str | None = None,
    pins: Pins = None,
) -> None:
    """Decrypts a binary or armored file, as `codekem decrypt` does, or raises `DecryptionError`.

    Args:
        source: A path, or a binary file object, which is read to its end.
        destination: A path, which is replaced only on success and may be the source; or a binary
            file object. That receives only authentic plaintext, but after an error not all of it.
        identities: One key or several to try. Each is an `Identity`, the text of any secret key
            that age takes, or a key file as a `pathlib.Path`.
        passphrase: That of the file, or of a protected key among `identities`. No plugin gets it.
        pins: The secret that each age plugin gets if it asks for one, by the plugin's name.
    """
    ends = _streams.ends(source, destination)
    _native.decrypt(*ends, secret_keys(identities, passphrase, pins, destination))


def change_passphrase(path: Path, *, old: str | None = None, new: str | None) -> None:
    """Sets, changes or removes the passphrase of a key file, as `codekem passwd` does.

    Args:
        path: The file, which is replaced in one step.
        old: Its passphrase, if it has one.
        new: The passphrase to give it, or `None` to leave it without.
    """
    _native.change_passphrase(_streams.name(path), answers(old), new_answers(new)[0])
