"""Encrypted files."""

import errno
import io
import os
import random
import threading
from pathlib import Path

import pytest

from codekem import DecryptionError, Identity, InvalidInput, decrypt_file, encrypt_file

# Enough for several batches of chunks, and so for several threads.
DATA = random.Random(1).randbytes(2_500_000)


def through(function, data, keys=(), **options):
    output = io.BytesIO()
    function(io.BytesIO(data), output, keys, **options)
    return output.getvalue()


@pytest.mark.parametrize("armor", [False, True])
@pytest.mark.parametrize("size", [0, 1, 65536, 1 << 20, len(DATA)])
def test_paths_and_file_objects_agree(identity, size, armor):
    Path("file").write_bytes(through(encrypt_file, DATA[:size], identity.public_key(), armor=armor))
    assert Path("file").read_bytes().startswith(b"-----BEGIN") == armor
    decrypt_file("file", Path("file"), identity)
    encrypt_file(Path("file"), "file", identity.public_key(), armor=armor)
    assert through(decrypt_file, Path("file").read_bytes(), identity) == DATA[:size]


def test_keys_are_objects_texts_or_files():
    keys = [Identity.generate(name) for name in ("hqc-1", "bike-1", "mceliece348864f")]
    keys[2].public_key().save("c.pub")
    keys[0].save("a.key")
    recipients = iter([keys[0].public_key(), keys[1].public_key().to_text(), Path("c.pub")])
    file = through(encrypt_file, b"data", recipients)
    for identities in Path("a.key"), keys[1].to_text(), [Identity.generate(), keys[2]]:
        assert through(decrypt_file, file, identities) == b"data"


def test_a_passphrase():
    file = through(encrypt_file, b"data", passphrase="sésame")
    assert through(decrypt_file, file, passphrase="sésame") == b"data"
    with pytest.raises(DecryptionError, match="none was given"):
        through(decrypt_file, file)


def test_a_failure_leaves_the_destination_as_it_was(identity):
    file = through(encrypt_file, DATA, identity.public_key())
    Path("old").write_text("kept")
    for cause, data, key in [
        ("wrong key.*hqc-1", file, Identity.generate()),
        ("cut short", file[:-100], identity),
        ("damaged after", file[:-200_000] + bytes(200_000), identity),
        ("not an encrypted file", DATA, identity),
        ("research scheme", b"codekem-research/1 hybrid", identity),
    ]:
        for destination in "old", "new":
            with pytest.raises(DecryptionError, match=cause):
                decrypt_file(io.BytesIO(data), destination, key)
    assert os.listdir() == ["old"] and Path("old").read_text() == "kept"


def test_wrong_arguments_name_their_cause(identity):
    key, empty = identity.public_key(), io.BytesIO()
    key.save("a.pub")
    for kind, cause, *args in [
        (InvalidInput, "no recipient", empty, "out", []),
        (InvalidInput, "key number 2, line 1: not a public key", empty, "out", [key, "age"]),
        (InvalidInput, "this is a secret key", empty, "out", identity.to_text()),
        (InvalidInput, "as a pathlib.Path", empty, "out", "a.pub"),
        (InvalidInput, "destination is the key file", empty, "./a.pub", Path("a.pub")),
        (TypeError, "not Identity", empty, "out", identity),
        (TypeError, "not bytes", empty, "out", key.public_bytes_raw()),
        (TypeError, "io.BytesIO", b"data", "out", key),
        (TypeError, "binary mode", io.StringIO(), "out", key),
        (TypeError, "not NoneType", empty, None, key),
    ]:
        with pytest.raises(kind, match=cause):
            encrypt_file(*args)
    with pytest.raises(InvalidInput, match="not both"):
        encrypt_file(empty, "out", key, passphrase="a")
    with pytest.raises(InvalidInput, match="empty"):
        encrypt_file(empty, "out", passphrase="")
    assert os.listdir() == ["a.pub"]


def test_the_systems_errors_are_as_pythons_own(identity):
    for number, name, source, destination in [
        (errno.ENOENT, "n\udcffne", "n\udcffne", "out"),
        (errno.EISDIR, ".", ".", "out"),
        (errno.ENOENT, "none/out", io.BytesIO(), "none/out"),
        (errno.ENOSPC, "/dev/full", io.BytesIO(), "/dev/full"),
    ]:
        with pytest.raises(OSError) as caught:
            encrypt_file(source, destination, identity.public_key())
        error, expected = caught.value, OSError(number, os.strerror(number), name)
        assert (type(error), str(error)) == (type(expected), str(expected))
    assert not os.listdir()


class Trickle(io.RawIOBase):
    """Moves a few bytes at a time, then raises or would block. It notes its callers' threads."""

    def __init__(self, data=b"", calls=10**6, then=None):
        self.data, self.calls, self.then, self.threads = io.BytesIO(data), calls, then, set()

    def step(self, work):
        self.threads.add(threading.get_ident())
        self.calls -= 1
        if self.calls >= 0:
            return work()
        if self.then:
            raise self.then
        return None

    def read(self, size):
        return self.step(lambda: bytearray(self.data.read(min(size, 9999))))

    def write(self, data):
        return self.step(lambda: self.data.write(data[:9999]))


def test_file_objects_may_move_little_and_stay_on_their_thread(identity):
    source, destination = Trickle(DATA), Trickle()
    encrypt_file(source, destination, identity.public_key())
    assert through(decrypt_file, destination.data.getvalue(), identity) == DATA
    assert source.threads == destination.threads == {threading.get_ident()}


@pytest.mark.parametrize("calls", [0, 200])
@pytest.mark.parametrize("then", [KeyError("planted"), None])
def test_a_file_objects_exception_comes_through(identity, calls, then):
    for ends in (Trickle(DATA, calls, then), "out"), (io.BytesIO(DATA), Trickle(b"", calls, then)):
        with pytest.raises(KeyError if then else BlockingIOError):
            encrypt_file(*ends, identity.public_key())
    assert not os.listdir()
