"""SubjectPublicKeyInfo and PKCS #8."""

from pathlib import Path

import pytest

from codekem import InvalidInput, kem

FIXTURES = Path(__file__).parents[3] / "crates/codekem/tests/fixtures"


@pytest.mark.parametrize("encoding", ["pem", "der"])
def test_the_files_are_those_of_the_rust_library(encoding):
    spki = (FIXTURES / f"v1-hqc-1.spki.{encoding}").read_bytes()
    pkcs8 = (FIXTURES / f"v1-hqc-1.pkcs8.{encoding}").read_bytes()
    key = kem.PrivateKey.from_pkcs8(bytearray(pkcs8))
    assert (key.scheme, key.private_bytes_raw()) == ("hqc-1", bytes(range(32)))
    assert kem.PublicKey.from_spki(spki) == key.public_key()
    assert (key.public_key().to_spki(encoding), key.to_pkcs8(encoding)) == (spki, pkcs8)


@pytest.mark.parametrize("name", ["bike-1", "mceliece348864f"])
def test_pem_may_be_text(name):
    key = kem.PrivateKey.generate(name)
    sent = kem.PublicKey.from_spki(key.public_key().to_spki().decode()).encapsulate()
    read = kem.PrivateKey.from_pkcs8("Zoë\udc80\r\n" + key.to_pkcs8().decode())
    assert read.decapsulate(sent.ciphertext) == sent.shared_secret


def test_errors_name_their_cause():
    key = kem.PrivateKey.generate("hqc-1")
    with pytest.raises(InvalidInput, match="a secret key, not a public one"):
        kem.PublicKey.from_spki(key.to_pkcs8())
    with pytest.raises(InvalidInput, match="neither PEM nor DER"):
        kem.PrivateKey.from_pkcs8("key.pem")
    with pytest.raises(InvalidInput, match="'pem' or 'der'"):
        key.to_pkcs8("raw")
