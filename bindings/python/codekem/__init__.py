"""Code-based post-quantum encryption: HQC, BIKE and Classic McEliece.

>>> identity = Identity.generate()
>>> sealed = identity.public_key().seal(b"attack at dawn", context=b"orders")
>>> identity.open(sealed, context=b"orders")
b'attack at dawn'

Messages and files pair the code-based KEM with ML-KEM-768 and X25519, and stay secret while any
one of the three holds. `codekem.kem` has the KEMs alone. `codekem.research` and `codekem.lab` are
for study, and must be imported by name.
"""

from . import _native, kem
from ._errors import DecryptionError, Error, InvalidInput
from ._files import decrypt_file, encrypt_file
from ._hybrid import Identity, Recipient
from ._schemes import SCHEMES, Scheme, backend

__version__: str = _native.VERSION

__all__ = [
    "SCHEMES",
    "DecryptionError",
    "Error",
    "Identity",
    "InvalidInput",
    "Recipient",
    "Scheme",
    "backend",
    "decrypt_file",
    "encrypt_file",
    "kem",
]

# Tracebacks and pickles then name these as users do.
for _class in DecryptionError, Error, Identity, InvalidInput, Recipient, Scheme:
    _class.__module__ = __name__
