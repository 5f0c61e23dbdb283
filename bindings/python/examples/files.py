"""Makes key files, and encrypts and decrypts a file with them."""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import codekem

with TemporaryDirectory() as directory, chdir(directory):
    identity = codekem.Identity.generate()
    identity.save("alice.key")
    identity.public_key().save("alice.pub")

    Path("notes.txt").write_text("attack at dawn")
    codekem.encrypt_file("notes.txt", "notes.age", Path("alice.pub"))
    codekem.decrypt_file("notes.age", "again.txt", Path("alice.key"))
    print(Path("again.txt").read_text())
