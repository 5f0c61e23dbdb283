"""A batch gives what single calls give."""

import pytest

from codekem import InvalidInput, kem


def alone(key, ciphertext):
    try:
        return key.decapsulate(ciphertext)
    except InvalidInput as error:
        return error


# The counts lie on both sides of where batches begin, and of the pieces that they are cut into.
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("hqc-1", [0, 1, 25, 256, 283]),
        ("bike-1", [0, 16, 17]),
        ("mceliece6960119f", [0, 1, 257, 420]),
    ],
)
def test_a_batch_equals_single_calls(name, counts):
    key = kem.PrivateKey.generate(name)
    for count in counts:
        sent = key.public_key().encapsulate_batch(count)
        secrets, ciphertexts = [it.shared_secret for it in sent], [it.ciphertext for it in sent]
        assert len(set(secrets)) == len(sent) == count
        assert key.decapsulate_batch(ciphertexts) == secrets
        assert [key.decapsulate(ciphertext) for ciphertext in ciphertexts] == secrets

        for i, sound in list(enumerate(ciphertexts))[::3]:
            flipped, padded = bytes([sound[0] ^ 1]) + sound[1:], sound[:-1] + b"\xff"
            ciphertexts[i] = [sound[1:], flipped, padded, b""][i % 4]
        received = key.decapsulate_batch(ciphertexts)
        assert repr(received) == repr([alone(key, ciphertext) for ciphertext in ciphertexts])
        assert received[1::3] == secrets[1::3]


def test_an_error_takes_the_place_of_its_secret():
    key = kem.PrivateKey.generate("hqc-1")
    secret, ciphertext = key.public_key().encapsulate()
    error, received = key.decapsulate_batch([b"abc", ciphertext])
    assert isinstance(error, InvalidInput) and "but has 3" in str(error) and received == secret


def test_a_generator_may_reuse_its_buffer():
    key, buffer = kem.PrivateKey.generate("hqc-1"), bytearray()
    sent = key.public_key().encapsulate_batch(3)

    def receive():
        for _, ciphertext in sent:
            buffer[:] = ciphertext
            yield buffer

    assert key.decapsulate_batch(receive()) == [secret for secret, _ in sent]


def test_bad_arguments_are_raised():
    key = kem.PrivateKey.generate("hqc-1")
    encapsulate, decapsulate = key.public_key().encapsulate_batch, key.decapsulate_batch
    ciphertext = key.public_key().encapsulate().ciphertext
    for kind, cause, call, argument in [
        (InvalidInput, "count is negative or too large", encapsulate, -1),
        (InvalidInput, "count is negative or too large", encapsulate, 1 << 64),
        (MemoryError, "this batch needs", encapsulate, 1 << 40),
        (MemoryError, "this batch needs", encapsulate, (1 << 64) - 1),
        (TypeError, "count", encapsulate, 2.0),
        (TypeError, "not iterable", decapsulate, None),
        (TypeError, "bytes-like", decapsulate, ciphertext),
        (TypeError, "bytes-like", decapsulate, [ciphertext, "text"]),
        (ZeroDivisionError, "zero", decapsulate, (ciphertext * (1 // n) for n in (1, 0))),
    ]:
        with pytest.raises(kind, match=cause):
            call(argument)
