"""Nothing is lost, shown or stuck under the defaults."""

import io
import os
import shutil
import subprocess
import sys
import traceback
from pathlib import Path

import pytest

import codekem
from codekem import Identity, InvalidInput, decrypt_file, encrypt_file, kem, lab, research

FIXTURES = Path(__file__).parents[3] / "crates/files/tests/fixtures"


def python(source):
    return subprocess.run([sys.executable, "-c", source], check=True, timeout=120)


def test_no_output_replaces_a_secret_key(identity):
    identity.save("plain.key")
    shutil.copyfile(FIXTURES / "v1-protected.key", "protected.key")
    encrypt_file(io.BytesIO(b"data"), "file", identity.public_key())
    results = lab.run([lab.Experiment("D", r=587, w=30, t=22)], 1)
    for key in Path("plain.key"), Path("protected.key"):
        before = key.read_bytes()
        with pytest.raises(FileExistsError, match="secret key"):
            encrypt_file(io.BytesIO(b"data"), key, identity.public_key())
        with pytest.raises(FileExistsError, match="secret key"):
            decrypt_file("file", key, identity)
        with pytest.raises(FileExistsError, match="secret key"):
            lab.save(results, key)
        assert key.read_bytes() == before


def test_a_key_is_protected_in_place_once_and_unlocked_privately(identity):
    identity.save("a.key")
    with open("a.key", "rb") as source:
        encrypt_file(source, "a.key", passphrase="sesame", armor=True)
    with pytest.raises(InvalidInput, match="already under a passphrase"):
        encrypt_file("a.key", "a.key", passphrase="sesame")
    os.chmod("a.key", 0o644)
    decrypt_file("a.key", "a.key", passphrase="sesame")
    assert Identity.load("a.key").public_key() == identity.public_key()
    assert os.stat("a.key").st_mode & 0o777 == 0o600


def test_a_source_that_gives_too_little_replaces_nothing(identity):
    Path("old").write_text("precious")
    failed = subprocess.Popen(["false"], stdout=subprocess.PIPE)
    with failed, pytest.raises(FileExistsError, match="rekey"):
        encrypt_file(failed.stdout, "old", identity.public_key())
    used = io.BytesIO()
    used.write(b"seek(0) was forgotten")
    with pytest.raises(FileExistsError, match="empty"):
        encrypt_file(used, "old", identity.public_key())
    with open("old", "rb") as file, pytest.raises(FileExistsError, match="without its start"):
        file.read(3)
        encrypt_file(file, "old", identity.public_key())
    with open("old", "ab") as file, pytest.raises(InvalidInput, match="the source's file"):
        encrypt_file("old", file, identity.public_key())
    assert Path("old").read_text() == "precious"
    encrypt_file(io.BytesIO(), "old", identity.public_key())


class Sink:
    """No kind of `io` file. It takes so many bytes at a time, and gives that count."""

    def __init__(self, most):
        self.most, self.data = most, b""

    def write(self, data):
        self.data += data[: self.most]
        return None if self.most is None else min(self.most, len(data))


def test_a_short_write_by_any_object_is_finished(identity):
    encrypt_file(io.BytesIO(bytes(100_000)), "file", identity.public_key())
    for sink in Sink(999), Sink(None):
        decrypt_file("file", sink, identity)
        assert sink.data == bytes(100_000)
    with pytest.raises(OSError):
        decrypt_file("file", Sink(0), identity)


def test_no_exception_repeats_a_secret(identity):
    text, key = identity.to_text(), identity.public_key()
    for call in [
        lambda: Identity.load(text),
        lambda: Identity.generate(text),
        lambda: identity.save(f"absent/{text}"),
        lambda: kem.PrivateKey.generate(text[20:]),
        lambda: research.generate(text),
        lambda: lab.Experiment(text, r=587, w=30, t=22),
        lambda: lab.load(text),
        lambda: encrypt_file(text, "out", key),
        lambda: encrypt_file(io.BytesIO(), text, key),
        lambda: encrypt_file(io.BytesIO(), "out", passphrase=text + "\udcff"),
        lambda: decrypt_file("file", "out", Path(f"# comment\n{text}\n")),
        lambda: codekem.verify(text, identity),
    ]:
        with pytest.raises(InvalidInput) as caught:
            call()
        said = "".join(traceback.format_exception(caught.value)) + repr(caught.value)
        assert text[40:50] not in said and text[20:30] not in said
    assert not os.listdir()


PLUGIN = """#!/bin/sh
while read -r line && [ "$line" != '-> done' ]; do :; done; read -r line
printf -- '-> msg\\nVG91Y2ggbWU\\n'; read -r line; read -r body
printf -- '-> request-secret\\nUElO\\n'; read -r line; read -r body; echo "$line $body" > "$LOG"
printf -- '-> done\\n\\n'
"""


def test_a_plugin_gets_its_own_pin_and_no_passphrase(monkeypatch, tmp_path, caplog):
    Path("age-plugin-toy").write_text(PLUGIN)
    Path("age-plugin-toy").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("LOG", str(tmp_path / "log"))
    for pins, reply in (None, "fail "), ({"other": "1"}, "fail "), ({"toy": "123"}, "ok MTIz"):
        with pytest.raises(codekem.DecryptionError, match="wrong key"):
            key = "AGE-PLUGIN-TOY-1QQM7FG6W"
            decrypt_file(FIXTURES / "v1.age", "out", key, passphrase="sesame", pins=pins)
        assert Path("log").read_text() == f"-> {reply}\n"
    assert caplog.messages == ["age-plugin-toy: Touch me"] * 3


def test_a_child_forked_during_a_keys_first_use_can_use_it():
    python("""
import os, signal, threading, warnings
from codekem import kem
warnings.simplefilter("ignore")
raw = kem.PrivateKey.generate("mceliece348864f")
secret, ciphertext = raw.public_key().encapsulate()
for _ in range(60):
    key = kem.PrivateKey.from_private_bytes(raw.scheme, raw.private_bytes_raw())
    # start() returns when the thread gives up the GIL, which it does to prepare the key.
    thread = threading.Thread(target=key.decapsulate, args=[ciphertext])
    thread.start()
    if (child := os.fork()) == 0:
        signal.alarm(20)
        os._exit(key.decapsulate(ciphertext) != secret)
    assert os.waitpid(child, 0)[1] == 0
    thread.join()
""")


def test_a_lack_of_memory_is_an_exception():
    file = (FIXTURES / "v1-passphrase.age").read_bytes()
    Path("costly").write_bytes(file.replace(b" 18\n", b" 22\n"))
    with open("junk", "wb") as junk:
        junk.write(b"junk\n" * 1000)
        junk.truncate(120 << 20)
    python("""
import pathlib, resource, codekem
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
junk = pathlib.Path("junk")
for keys, kind, cause in ((), MemoryError, "4096 MiB"), (junk, ValueError, "line 1"):
    try:
        codekem.decrypt_file("costly", "out", keys, passphrase="sesame")
    except kind as error:
        assert cause in str(error)
    else:
        assert False
""")
