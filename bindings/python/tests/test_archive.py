"""Folders, parts of files, and passphrases of keys."""

import io
import json
import os
import pickle
import random
import tarfile
import zipfile
from pathlib import Path

import pytest

import codekem
from codekem import DecryptionError, Identity, Incomplete, InvalidInput

DATA = random.Random(2).randbytes(700_000)


@pytest.fixture
def vault(identity):
    Path("tree/deep").mkdir(parents=True)
    Path("tree/deep/data").write_bytes(DATA)
    Path("tree/n\udcffte").write_text("note")
    return codekem.encrypt_folder("tree", "vault", identity.public_key())


def test_a_folder_is_encrypted_verified_rekeyed_and_decrypted(identity, vault, command):
    assert [(str(file.path), file.size) for file in vault.files] == [
        ("tree/deep/data", len(DATA)),
        ("tree/n\udcffte", 4),
    ]
    new, seen = Identity.generate("bike-1"), []
    with pytest.raises(InvalidInput, match="afterwards"):
        codekem.rekey("vault", identity, new.public_key())
    codekem.rekey("vault", [identity, new], new.public_key(), progress=lambda *it: seen.append(it))
    assert seen == sorted(seen) and seen[-1][0] == seen[-1][1] > len(DATA)

    with pytest.raises(Incomplete, match="2 of 2 files failed.*wrong key") as caught:
        codekem.verify([Path("vault")], identity)
    assert pickle.loads(pickle.dumps(caught.value)).report == caught.value.report
    assert not codekem.verify("vault", new).failures
    codekem.decrypt_folder("vault", "back", new)
    assert Path("back/deep/data").read_bytes() == DATA

    new.save("new.key")
    found = codekem.inspect(["vault/deep", "new.key"], Path("new.key"))
    assert found == json.loads(command("inspect --json -i new.key vault/deep new.key"))
    assert found[0]["identities"][0]["opens"]


def test_a_callbacks_exception_stops_the_work(identity, vault):
    before = Path("vault/deep/data.age").read_bytes()
    with pytest.raises(ZeroDivisionError):
        codekem.rekey("vault/deep", identity, identity.public_key(), progress=lambda *_: 1 / 0)
    assert os.listdir("vault/deep") == ["data.age"]
    assert Path("vault/deep/data.age").read_bytes() == before
    with pytest.raises(FileNotFoundError):
        codekem.decrypt_folder("absent", "back", identity)


class Counted(io.BytesIO):
    count = 0

    def read(self, size):
        data = super().read(size)
        self.count += len(data)
        return data


def pack_tar(file):
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, data in ("first", DATA * 4), ("member", b"wanted"), ("last", DATA * 4):
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))


def pack_zip(file):
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in ("first", DATA * 4), ("member", b"wanted"), ("last", DATA * 4):
            archive.writestr(name, data)


def from_tar(file):
    with tarfile.open(fileobj=file) as archive:
        return archive.extractfile("member").read()


def from_zip(file):
    return zipfile.ZipFile(file).read("member")


@pytest.mark.parametrize(("pack", "extract"), [(pack_tar, from_tar), (pack_zip, from_zip)])
def test_one_member_is_read_without_the_rest(identity, pack, extract):
    plain, encrypted = io.BytesIO(), Counted()
    pack(plain)
    plain.seek(0)
    codekem.encrypt_file(plain, encrypted, identity.public_key())
    encrypted.seek(0)
    with codekem.open_file(encrypted, identity) as file:
        assert extract(file) == b"wanted"
    assert encrypted.count < len(DATA) and not encrypted.closed


def test_the_file_object_seeks_and_raises_as_files_do(identity, vault):
    path = Path("vault/deep/data.age")
    with codekem.open_file(path, identity) as file:
        assert file.seek(-70_000, os.SEEK_END) == 630_000 and file.read() == DATA[630_000:]
        assert file.seek(10**12) == file.tell() and file.read(1) == b""
        with pytest.raises(OSError):
            file.seek(-1)
    with pytest.raises(ValueError, match="closed"):
        file.read()

    good = path.read_bytes()
    with pytest.raises(DecryptionError, match="cut short"):
        codekem.open_file(io.BytesIO(good[:-1]), identity)
    with pytest.raises(DecryptionError, match="wrong key"):
        codekem.open_file(path, Identity.generate())
    file = codekem.open_file(io.BytesIO(good[:300_000] + bytes(9) + good[300_009:]), identity)
    assert file.read(100_000) == DATA[:100_000]
    with pytest.raises(DecryptionError, match="damaged"):
        file.read()


def test_a_keys_passphrase_is_set_and_removed(identity):
    identity.save("a.key")
    before = Path("a.key").read_bytes()
    codekem.change_passphrase("a.key", new="sesame")
    with pytest.raises(InvalidInput, match="wrong passphrase"):
        codekem.change_passphrase("a.key", old="barley", new=None)
    codekem.change_passphrase("a.key", old="sesame", new=None)
    assert Path("a.key").read_bytes() == before
