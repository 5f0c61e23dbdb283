"""Bare KEMs, sealed messages, and what all keys have in common."""

import array
import copy
import ctypes
import json
import mmap
import os
import pickle
from pathlib import Path

import pytest

import codekem
from codekem import DecryptionError, Identity, InvalidInput, Recipient, kem, research


def test_the_table_of_schemes_is_the_commands(command):
    listed = json.loads(command("list --json"))
    assert [(row["name"], row["trust"]) for row in listed] == [
        (scheme.name, scheme.trust) for scheme in codekem.SCHEMES.values()
    ]
    version = command("--version").decode()
    assert codekem.__version__ in version and codekem.backend() in version


@pytest.mark.parametrize("name", ["hqc-1", "hqc-5", "bike-1", "bike-3", "mceliece348864pcf"])
def test_known_answers(command, name):
    lines = command(f"kem kat {name} --count 1").decode().splitlines()
    record = dict(line.split(" = ") for line in lines if " = " in line)
    pk, sk, ct, ss = (bytes.fromhex(record[field]) for field in ("pk", "sk", "ct", "ss"))
    key, scheme = kem.PrivateKey.from_private_bytes(name, sk), codekem.SCHEMES[name]
    assert (key.decapsulate(ct), key.public_key().public_bytes_raw()) == (ss, pk)
    sizes = scheme.public_key_size, scheme.private_key_size, scheme.ciphertext_size
    assert sizes == (len(pk), len(sk), len(ct))

    damaged = bytes([ct[0] ^ 1]) + ct[1:]
    assert key.decapsulate(damaged) == key.decapsulate(damaged) not in (ss, bytes(32))


@pytest.mark.parametrize("name", ["hqc-1", "bike-1", "mceliece348864f"])
def test_a_seed_decides_the_keys(name):
    seeds = [bytes([byte]) * codekem.SCHEMES[name].seed_size for byte in (1, 1, 2)]
    first, again, other = (kem.PrivateKey.from_seed_bytes(name, s).public_key() for s in seeds)
    assert first == again != other and len({first, again, other}) == 2
    first, again, other = (Identity.from_seed_bytes(name, s[:32]).public_key() for s in seeds)
    assert first == again != other and first.scheme == name


def test_the_pair_is_named_and_in_the_order_of_pyca():
    key = kem.PrivateKey.generate("HQC-1")
    sent = key.public_key().encapsulate()
    assert tuple(sent) == (sent.shared_secret, sent.ciphertext)
    assert key.decapsulate(sent.ciphertext) == sent.shared_secret
    assert key.public_key().encapsulate() != sent


def test_bad_input_names_its_cause(identity):
    key, recipient = kem.PrivateKey.generate("hqc-1"), identity.public_key()
    for cause, call, *args in [
        ('unknown scheme "rot13"', kem.PrivateKey.generate, "rot13"),
        ("unknown scheme", Identity.generate, "goppa-mceliece-2048-51"),
        ("should have 4433 bytes, but has 0", key.decapsulate, b""),
        ("should have 64 bytes, but has 32", kem.PrivateKey.from_seed_bytes, "bike-1", bytes(32)),
        ("should have 32 bytes, but has 3", Identity.from_seed_bytes, "hqc-1", b"abc"),
        ("older revision", kem.PrivateKey.from_private_bytes, "hqc-1", bytes(2321)),
        ("wrong weight", kem.PrivateKey.from_private_bytes, "bike-1", bytes(3114)),
        ("padding", kem.PublicKey.from_public_bytes, "bike-1", b"\xff" * 1541),
        ("seed", kem.PrivateKey.from_private_bytes("mceliece348864f", bytes(6492)).public_key),
        ("not a valid recipient", Recipient.from_public_bytes, identity.private_bytes_raw()),
        ("not a valid identity", Identity.from_private_bytes, b""),
        ("this is a secret key", Recipient.from_text, identity.to_text()),
        ("this is a public key", Identity.from_text, recipient.to_text()),
        ("mistyped", Identity.from_text, identity.to_text()[:-1] + "\udc80"),
        ("holds 2 keys", Recipient.from_text, f"{recipient.to_text()}\n" * 2),
        ("holds 2 keys", Identity.from_text, f"{identity.to_text()}\n" * 2),
        ("text of a secret key", Identity.load, identity.to_text()),
        ("null character", Identity.load, "a\0b"),
    ]:
        with pytest.raises(InvalidInput, match=cause) as caught:
            call(*args)
        assert identity.to_text()[-30:-10] not in repr(caught.value)
    assert issubclass(InvalidInput, ValueError) and issubclass(InvalidInput, codekem.Error)
    with pytest.raises(TypeError, match="class methods"):
        Identity()


def test_any_bytes_like_object_is_taken(identity):
    data, recipient = bytes(range(48)), identity.public_key()
    mapped = mmap.mmap(-1, len(data))
    mapped.write(data)
    for view in [
        b"",
        bytearray(),
        bytearray(data),
        memoryview(data)[1:],
        memoryview(data)[::-3],
        memoryview(data).cast("I", (3, 4))[::2],
        array.array("d", [1.5, 2.5]),
        ctypes.c_uint32(7),
        mapped,
    ]:
        flat = memoryview(view).tobytes()
        assert identity.open(bytearray(recipient.seal(view, view)), flat) == flat
    # This fails while a view is still held.
    mapped.close()
    for wrong in "text", 5, [1, 2], None:
        with pytest.raises(TypeError, match="bytes-like"):
            recipient.seal(wrong)


def test_whatever_does_not_open_is_a_decryption_error(identity):
    sealed = identity.public_key().seal(b"message", b"context")
    assert len(sealed) == 7 + codekem.SCHEMES[identity.scheme].seal_overhead
    for cause, key, data, context in [
        ("another key or context", identity, sealed, b""),
        ("another key or context", Identity.generate(), sealed, b"context"),
        ("damaged", identity, sealed[:-1], b"context"),
        ("cut short", identity, sealed[:100], b"context"),
        ("not a valid", identity, b"", b"context"),
        ("the key is for bike-1", Identity.generate("bike-1"), sealed, b"context"),
    ]:
        with pytest.raises(DecryptionError, match=cause):
            key.open(data, context)


def test_secrets_are_neither_shown_nor_pickled(identity):
    private_key, pair = (
        kem.PrivateKey.generate("hqc-1"),
        research.generate("goppa-mceliece-2048-31"),
    )
    sent = private_key.public_key().encapsulate()
    assert [f"{it}" for it in (identity, private_key, pair.private_key, sent)] == [
        "<codekem.Identity hqc-1>",
        "<codekem.kem.PrivateKey hqc-1>",
        "<codekem.research.PrivateKey goppa-mceliece-2048-31>",
        "Encapsulation(shared_secret=<hidden>, ciphertext=<4433 bytes>)",
    ]
    for key in identity, private_key, pair.private_key:
        assert copy.deepcopy([key])[0] is key
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            with pytest.raises(TypeError, match="never pickled"):
                pickle.dumps(key, protocol)
    for key in identity.public_key(), private_key.public_key(), pair.public_key:
        assert pickle.loads(pickle.dumps(key)) == key


def test_key_files_are_private_and_never_replaced(identity):
    recipient = identity.public_key()
    identity.save("a.key")
    recipient.save(Path("a.pub"))
    assert os.stat("a.key").st_mode & 0o777 == 0o600
    for key in identity, recipient:
        with pytest.raises(FileExistsError, match="a.key"):
            key.save("a.key")
    assert Identity.load("a.key").private_bytes_raw() == identity.private_bytes_raw()
    assert Recipient.load("a.pub") == Identity.from_text(identity.to_text()).public_key()
    assert sorted(os.listdir()) == ["a.key", "a.pub"]


def test_a_key_file_under_a_passphrase(identity):
    with pytest.raises(InvalidInput, match="empty"):
        identity.save("a.key", passphrase="")
    identity.save("a.key", passphrase="sésame")
    assert Path("a.key").read_text().startswith("-----BEGIN AGE ENCRYPTED FILE-----")
    assert Identity.load("a.key", passphrase="sésame").public_key() == identity.public_key()
    with pytest.raises(InvalidInput, match="a.key.*passphrase.*none was given"):
        Identity.load("a.key")
