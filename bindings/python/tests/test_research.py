"""The papers' schemes."""

import subprocess
import sys
from pathlib import Path

import pytest

from codekem import DecryptionError, InvalidInput, research

FAMILIES = [
    "qcmdpc-mceliece-4800:t=60",
    "qcmdpc-niederreiter-4801:t=60",
    "goppa-mceliece-2048-31:key=textbook",
    "goppa-niederreiter-2048-50",
]


@pytest.mark.parametrize("textbook", [False, True])
@pytest.mark.parametrize("scheme", FAMILIES)
def test_keys_and_ciphertexts_pass_to_and_from_the_command(command, scheme, textbook):
    flag = "--textbook" if textbook else ""
    public_key, private_key = research.generate(scheme)
    Path("ours.key").write_bytes(private_key.private_bytes_raw())
    ciphertext = public_key.encrypt(b"there", textbook=textbook)
    assert command(f"research decrypt -i ours.key {flag}", ciphertext) == b"there"

    command(f"research keygen -s {scheme} -o theirs")
    ciphertext = command(f"research encrypt -R theirs.pub {flag}", b"back")
    private_key = research.PrivateKey.from_private_bytes(Path("theirs.key").read_bytes())
    for decoder in None, *research.SCHEMES[scheme.split(":")[0]].decoders[:2]:
        assert private_key.decrypt(ciphertext, textbook=textbook, decoder=decoder) == b"back"


def test_errors_name_their_cause():
    public_key, private_key = research.generate("goppa-mceliece-2048-31")
    ciphertext = public_key.encrypt(b"message")
    with pytest.raises(InvalidInput, match="needs r, w and t"):
        research.generate("qcmdpc-mceliece:r=4801")
    with pytest.raises(InvalidInput, match="it is a secret key"):
        research.PublicKey.from_public_bytes(private_key.private_bytes_raw())
    for decoder in "none", "BGF":
        with pytest.raises(InvalidInput, match="decoder"):
            private_key.decrypt(ciphertext, decoder=decoder)
    with pytest.raises(DecryptionError, match="damaged"):
        private_key.decrypt(ciphertext[:-1])
    with pytest.raises(DecryptionError, match="must be asked for"):
        private_key.decrypt(public_key.encrypt(b"message", textbook=True))


def test_research_is_there_only_when_it_is_asked_for():
    script = "import codekem; print(hasattr(codekem, 'research'), hasattr(codekem, 'lab'))"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"False False\n"
