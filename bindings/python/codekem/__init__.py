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
from ._archive import (
    FileResult,
    Incomplete,
    Report,
    decrypt_folder,
    encrypt_folder,
    inspect,
    rekey,
    verify,
)
from ._errors import DecryptionError, Error, InvalidInput
from ._files import change_passphrase, decrypt_file, encrypt_file
from ._hybrid import Identity, Recipient
from ._reader import open_file
from ._schemes import SCHEMES, Scheme, backend

__version__: str = _native.VERSION

__all__ = [
    "SCHEMES",
    "DecryptionError",
    "Error",
    "FileResult",
    "Identity",
    "Incomplete",
    "InvalidInput",
    "Recipient",
    "Report",
    "Scheme",
    "backend",
    "change_passphrase",
    "decrypt_file",
    "decrypt_folder",
    "encrypt_file",
    "encrypt_folder",
    "inspect",
    "kem",
    "open_file",
    "rekey",
    "verify",
]

# Tracebacks and pickles then name these as users do.
for _name in __all__:
    if isinstance(_class := globals()[_name], type):
        _class.__module__ = __name__
