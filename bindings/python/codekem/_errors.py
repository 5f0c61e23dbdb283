"""The exceptions."""


class Error(Exception):
    """The base of codekem's exceptions. A file that cannot be read or written is an `OSError`."""


class InvalidInput(Error, ValueError):
    """A key, a name, a parameter or a stored result cannot be used. The text says why."""


class DecryptionError(Error):
    """A message or a file is damaged, or is for another key, context or passphrase."""
