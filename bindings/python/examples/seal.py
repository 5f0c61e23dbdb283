"""Seals a message to a public key, and opens it."""

from codekem import Identity

identity = Identity.generate()
sealed = identity.public_key().seal(b"attack at dawn", context=b"orders")
print(identity.open(sealed, context=b"orders").decode())
