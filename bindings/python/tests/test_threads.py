"""Small stacks, shared keys, the GIL and Ctrl-C."""

import io
import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from codekem import SCHEMES, Identity, decrypt_file, encrypt_file, kem, lab, research


def on_a_small_stack(work):
    before = threading.stack_size(128 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(work).result()
    finally:
        threading.stack_size(before)


@pytest.mark.parametrize("name", SCHEMES)
def test_every_operation_fits_128_kib_of_stack(name):
    def work():
        key = kem.PrivateKey.from_private_bytes(
            name, kem.PrivateKey.generate(name).private_bytes_raw()
        )
        public_key = kem.PublicKey.from_public_bytes(name, key.public_key().public_bytes_raw())
        secret, ciphertext = public_key.encapsulate()
        assert key.decapsulate(ciphertext) == secret
        identity = Identity.from_text(Identity.generate(name).to_text())
        recipient = identity.public_key().from_text(identity.public_key().to_text())
        assert identity.open(recipient.seal(b"message")) == b"message"

    on_a_small_stack(work)


@pytest.mark.parametrize("name", ["hqc-5", "mceliece8192128pcf"])
def test_the_largest_batches_fit_it(name):
    def work():
        key = kem.PrivateKey.generate(name)
        secrets, ciphertexts = zip(*key.public_key().encapsulate_batch(128), strict=True)
        assert key.decapsulate_batch(ciphertexts) == list(secrets)

    on_a_small_stack(work)


def test_files_research_and_the_lab_fit_it_too(identity):
    def work():
        output = io.BytesIO()
        encrypt_file(io.BytesIO(b"data"), "file", identity.public_key())
        decrypt_file("file", output, identity)
        public_key, private_key = research.generate("goppa-mceliece-2048-31")
        assert private_key.decrypt(public_key.encrypt(output.getvalue())) == b"data"
        assert lab.run([lab.Experiment("BGF", r=40973, w=274, t=264)], 2)[0].trials == 2

    on_a_small_stack(work)


@pytest.mark.parametrize("name", ["hqc-1", "bike-1", "mceliece348864f"])
def test_threads_share_keys_from_their_first_use_on(name):
    key = kem.PrivateKey.from_private_bytes(name, kem.PrivateKey.generate(name).private_bytes_raw())
    identity, together = Identity.generate(name), threading.Barrier(4)
    recipient = identity.public_key()

    def work(number):
        together.wait()
        for _ in range(20):
            secret, ciphertext = key.public_key().encapsulate()
            assert key.decapsulate(ciphertext) == secret
            assert identity.open(recipient.seal(bytes([number]))) == bytes([number])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))


def runs_meanwhile(operation, other=lambda: None, calls=50_000):
    """Whether another thread gets to run, when Python itself switches no threads."""
    go, ran, before = threading.Event(), [], sys.getswitchinterval()
    thread = threading.Thread(target=lambda: (go.wait(), other(), ran.append(True)))
    sys.setswitchinterval(1000)
    try:
        thread.start()
        go.set()
        return any((operation(), ran)[1] for _ in range(calls))
    finally:
        sys.setswitchinterval(before)
        thread.join()


def test_the_gil_is_released(identity):
    key, recipient = kem.PrivateKey.generate("hqc-1"), identity.public_key()
    ciphertext, sealed = key.public_key().encapsulate().ciphertext, recipient.seal(b"")
    assert not runs_meanwhile(key.private_bytes_raw)
    assert runs_meanwhile(lambda: kem.PrivateKey.generate("hqc-1"))
    assert runs_meanwhile(key.public_key().encapsulate)
    assert runs_meanwhile(lambda: key.decapsulate(ciphertext))
    assert runs_meanwhile(lambda: key.public_key().encapsulate_batch(2))
    assert runs_meanwhile(lambda: key.decapsulate_batch([ciphertext]))
    assert runs_meanwhile(Identity.generate)
    assert runs_meanwhile(lambda: recipient.seal(b""))
    assert runs_meanwhile(lambda: identity.open(sealed))


def test_a_buffer_that_changes_meanwhile_was_read_before(identity):
    message, recipient, sealed = bytearray(b"a" * (5 << 20)), identity.public_key(), []

    def change():
        # In place first, as resizing is refused while a view is held.
        message[-1:] = b"b"
        message.clear()

    assert runs_meanwhile(lambda: sealed.append(recipient.seal(message)), change)
    assert identity.open(sealed[-1]) == b"a" * (5 << 20)


@pytest.mark.parametrize("name", ["hqc-1", "bike-1"])
def test_ctrl_c_ends_a_batch(name):
    key = kem.PrivateKey.generate(name)
    public_key = key.public_key()
    ciphertexts = itertools.repeat(public_key.encapsulate().ciphertext, 200_000)
    # This timer counts processor time, so a busy machine changes nothing. Each batch takes seconds.
    before = signal.signal(signal.SIGPROF, signal.default_int_handler)
    try:
        for batch, argument in [
            (public_key.encapsulate_batch, 200_000),
            (key.decapsulate_batch, ciphertexts),
        ]:
            start = time.thread_time()
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_PROF, 0.02)
                batch(argument)
            assert time.thread_time() - start < 0.5
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


# Presses Ctrl-C once the native work has begun. Then it tells whether that was still going on.
INTERRUPTED = """
import os, pathlib, signal, sys, threading, time
from codekem import Identity, encrypt_file, lab, research

def is_working():
    for task in pathlib.Path("/proc/self/task").iterdir():
        try:
            if (task / "comm").read_text() == "codekem\\n":
                return True
        except OSError:
            pass
    return False

def press():
    while not is_working():
        time.sleep(0.001)
    time.sleep(delay)
    os.kill(os.getpid(), signal.SIGINT)

key, (statement, delay, ends) = Identity.generate().public_key(), map(eval, sys.argv[1:])
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press, daemon=True).start()
try:
    statement()
except KeyboardInterrupt:
    while ends and is_working():
        time.sleep(0.01)
    print("working" if is_working() else "ended")
"""


def interrupt(statement, delay, ends):
    words = [sys.executable, "-c", INTERRUPTED, f"lambda: {statement}", str(delay), str(ends)]
    done = subprocess.run(words, check=False, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize(
    "statement",
    [
        "encrypt_file('/dev/zero', '/dev/null', key)",
        "encrypt_file(open('/dev/zero', 'rb'), open('/dev/null', 'wb'), key)",
        "lab.run([lab.Experiment('D', r=4800, w=90, t=84)], 10**14, workers=1)",
    ],
)
def test_ctrl_c_ends_endless_work(statement):
    assert interrupt(statement, delay=0.1, ends=True) == "ended"


@pytest.mark.parametrize(
    "statement",
    [
        "research.generate('goppa-mceliece:m=13,t=319,key=textbook')",
        "encrypt_file('/dev/null', 'out', passphrase='slow on purpose')",
        "encrypt_file('pipe', 'out', key)",
        "encrypt_file('/dev/null', 'pipe', key)",
    ],
)
def test_ctrl_c_does_not_wait_for_a_step_that_cannot_stop(statement):
    os.mkfifo("pipe")
    assert interrupt(statement, delay=0, ends=False) == "working"
    assert os.listdir() == ["pipe"]
