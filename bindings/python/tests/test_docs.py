"""The examples run, and all that is public is documented."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import codekem
from codekem import kem, lab, research

EXAMPLES = Path(__file__).parents[1] / "examples"
DOCS = Path(__file__).parents[3] / "docs/guides"
MODULES = [codekem, kem, lab, research]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("seal.py", "attack at dawn"),
        ("files.py", "attack at dawn"),
        ("kem.py", "4433 bytes carried a secret of 32"),
        ("cluster.py 10", "t=90: 0 failures in 10 trials"),
    ],
)
def test_the_examples(line, said):
    script, *args = line.split()
    output = subprocess.check_output([sys.executable, EXAMPLES / script, *args], text=True)
    assert output.splitlines()[-1] == said


def test_the_manuals_examples():
    Path("notes.txt").write_text("notes")
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text("utf-8"), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True)


@pytest.mark.parametrize("module", MODULES)
def test_the_docstrings_examples(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


@pytest.mark.parametrize("module", MODULES)
def test_public_functions_and_classes_have_docstrings(module):
    for item in filter(callable, (getattr(module, name) for name in module.__all__)):
        members = [member for name, member in inspect.getmembers(item) if name[0] != "_"]
        for part in item, *filter(inspect.isroutine, members):
            assert part.__doc__, part
