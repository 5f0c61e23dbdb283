"""`cargo xtask test python` builds what these tests need, and names it in the environment."""

import os
import subprocess

import pytest

import codekem


@pytest.fixture(autouse=True)
def in_a_fresh_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def command():
    """Runs the `codekem` command, and gives what it prints."""

    def run(line, stdin=b""):
        words = [os.environ["CODEKEM_COMMAND"], *line.split()]
        return subprocess.run(words, input=stdin, stdout=subprocess.PIPE, check=True).stdout

    return run


@pytest.fixture(scope="session")
def identity():
    return codekem.Identity.generate()
