"""Agrees on a secret through a bare KEM."""

from codekem import kem

private_key = kem.PrivateKey.generate("hqc-1")
published = private_key.public_key().public_bytes_raw()

sent = kem.PublicKey.from_public_bytes("hqc-1", published).encapsulate()

assert private_key.decapsulate(sent.ciphertext) == sent.shared_secret
print(f"{len(sent.ciphertext)} bytes carried a secret of {len(sent.shared_secret)}")
