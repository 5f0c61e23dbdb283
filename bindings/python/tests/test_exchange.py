"""Rust, Python and C read each other's keys and ciphertexts."""

import ctypes
import io
import os
from ctypes import byref, c_char_p, c_size_t, c_void_p, create_string_buffer
from itertools import chain, product
from pathlib import Path

import pytest

from codekem import SCHEMES, Identity, Recipient, decrypt_file, encrypt_file, kem

NAMES = ["hqc-1", "bike-1", "mceliece348864f"]
FIXTURES = Path(__file__).parents[3] / "crates/codekem/tests/fixtures"


class Rust:
    def __init__(self, name, command):
        self.name, self.command = name, command

    def keypair(self):
        self.command(f"kem keygen {self.name} new.pk new.sk")
        return Path("new.pk").read_bytes(), Path("new.sk").read_bytes()

    def encapsulate(self, pk):
        secret = self.command(f"kem encap {self.name} - ct", pk)
        return bytes.fromhex(secret.decode()), Path("ct").read_bytes()

    def decapsulate(self, sk, ct):
        Path("ct").write_bytes(ct)
        return bytes.fromhex(self.command(f"kem decap {self.name} - ct", sk).decode())


class Python:
    def __init__(self, name):
        self.name = name

    def keypair(self):
        key = kem.PrivateKey.generate(self.name)
        return key.public_key().public_bytes_raw(), key.private_bytes_raw()

    def encapsulate(self, pk):
        return kem.PublicKey.from_public_bytes(self.name, pk).encapsulate()

    def decapsulate(self, sk, ct):
        return kem.PrivateKey.from_private_bytes(self.name, sk).decapsulate(ct)

    def seal(self, recipient, message):
        return Recipient.from_public_bytes(recipient).seal(message, b"context")

    def open(self, identity, sealed):
        return Identity.from_private_bytes(identity).open(sealed, b"context")


class C:
    def __init__(self, name):
        self.library, self.sizes = ctypes.CDLL(os.environ["CODEKEM_C_LIBRARY"]), SCHEMES[name]
        self.library.codekem_last_error.restype = c_char_p
        self.scheme = self.pointer("scheme_named", name.encode())

    def pointer(self, name, *args):
        function = self.library[f"codekem_{name}"]
        function.restype = c_void_p
        return c_void_p(function(*args))

    def call(self, name, *args):
        """Passes each buffer with its length."""
        pairs = ([a, c_size_t(len(a))] if hasattr(a, "__len__") else [a] for a in args)
        status = self.library[f"codekem_{name}"](*chain(*pairs))
        assert status == 0, self.library.codekem_last_error()

    def keypair(self):
        pk = create_string_buffer(self.sizes.public_key_size)
        sk = create_string_buffer(self.sizes.private_key_size)
        self.call("keypair", self.scheme, pk, sk)
        return pk.raw, sk.raw

    def encapsulate(self, pk):
        ct, secret = create_string_buffer(self.sizes.ciphertext_size), create_string_buffer(32)
        self.call("encapsulate", self.scheme, ct, secret, pk)
        return secret.raw, ct.raw

    def decapsulate(self, sk, ct):
        secret = create_string_buffer(32)
        self.call("decapsulate", self.scheme, secret, ct, sk)
        return secret.raw

    def identity(self, like):
        """A new identity and its recipient, which have the lengths of those in `like`."""
        identity, keys = create_string_buffer(len(like[0])), c_void_p()
        self.call("identity_generate", self.scheme, identity)
        self.call("keys_new", byref(keys), identity)
        start = self.pointer("recipient_bytes", self.pointer("keys_recipient", keys))
        recipient = ctypes.string_at(start, len(like[1]))
        self.library.codekem_keys_free(keys)
        return identity.raw, recipient

    def seal(self, recipient, message):
        sealed, key = create_string_buffer(len(message) + self.sizes.seal_overhead), c_void_p()
        self.call("recipient_new", byref(key), recipient)
        self.call("seal", key, sealed, byref(c_size_t()), message, b"context")
        self.library.codekem_recipient_free(key)
        return sealed.raw

    def open(self, identity, sealed):
        message, keys = create_string_buffer(len(sealed) - self.sizes.seal_overhead), c_void_p()
        self.call("keys_new", byref(keys), identity)
        self.call("open", keys, message, byref(c_size_t()), sealed, b"context")
        self.library.codekem_keys_free(keys)
        return message.raw


@pytest.mark.parametrize("name", NAMES)
def test_bare_kems_in_every_combination(command, name):
    sides = Rust(name, command), Python(name), C(name)
    for (pk, sk), sender in product([side.keypair() for side in sides], sides):
        secret, ct = sender.encapsulate(pk)
        assert [side.decapsulate(sk, ct) for side in sides] == [secret] * 3


@pytest.mark.parametrize("name", NAMES)
def test_sealed_messages_under_keys_from_each_side(command, name):
    def raw(identity, recipient):
        return identity.private_bytes_raw(), recipient.public_bytes_raw()

    command(f"keygen -s {name} -o rust")
    ours, sides = Identity.generate(name), (Python(name), C(name))
    keys = [
        raw(ours, ours.public_key()),
        raw(Identity.load("rust.key"), Recipient.load("rust.pub")),
    ]
    keys.append(sides[1].identity(like=keys[0]))
    for (identity, recipient), sender in product(keys, sides):
        sealed = sender.seal(recipient, b"message")
        assert [side.open(identity, sealed) for side in sides] == [b"message"] * 2


@pytest.mark.parametrize("name", NAMES)
def test_files_and_key_files_pass_to_and_from_the_command(command, name):
    command(f"keygen -s {name} -o rust")
    identity = Identity.generate(name)
    identity.save("python.key")
    identity.public_key().save("python.pub")
    assert identity.public_key().fingerprint in command("inspect python.key").decode()
    for owner in "rust", "python":
        encrypt_file(io.BytesIO(b"there"), "there.age", Path(f"{owner}.pub"))
        assert command(f"decrypt -i {owner}.key there.age") == b"there"
        command(f"encrypt -R {owner}.pub -o back.age", b"back")
        decrypt_file("back.age", "back", Path(f"{owner}.key"))
        assert Path("back").read_bytes() == b"back"


@pytest.mark.parametrize("stem", ["v1", "v1-bike", "v1-hqc"])
def test_messages_that_rust_sealed_open(stem):
    identity = Identity.from_private_bytes((FIXTURES / f"{stem}.identity").read_bytes())
    sealed = (FIXTURES / f"{stem}.sealed").read_bytes()
    assert identity.open(sealed, b"fixture") == b"Format version 1.\n"
