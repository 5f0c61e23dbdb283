"""The package opens the crates' fixtures. It stores no format of its own."""

import json
import re
import shutil
from pathlib import Path

import pytest

import codekem
from codekem import lab, research

CRATES = Path(__file__).parents[3] / "crates"
LIBRARY, FILES, LAB = (CRATES / name / "tests/fixtures" for name in ("codekem", "files", "lab"))


def test_raw_keys_and_a_sealed_message():
    identity = codekem.Identity.from_private_bytes((LIBRARY / "v1-hqc.identity").read_bytes())
    recipient = codekem.Recipient.from_public_bytes((LIBRARY / "v1-hqc.recipient").read_bytes())
    assert recipient == identity.public_key()
    sealed = (LIBRARY / "v1-hqc.sealed").read_bytes()
    assert identity.open(sealed, b"fixture") == b"Format version 1.\n"


def test_key_files_and_encrypted_files():
    identity = codekem.Identity.load(FILES / "v1-hqc.key")
    identity.public_key().save("saved.pub")
    assert Path("saved.pub").read_bytes() == (FILES / "v1-hqc.pub").read_bytes()
    for name in "v1-hqc.age", "v1-armored.age":
        codekem.decrypt_file(FILES / name, name, identity)
        assert Path(name).read_bytes() == b"Written by codekem 0.1.\n"


def test_a_research_key_and_ciphertext():
    stem = LIBRARY / "research-v1/qcmdpc-niederreiter"
    key = research.PrivateKey.from_private_bytes(stem.with_suffix(".key").read_bytes())
    assert key.decrypt(stem.with_suffix(".hybrid").read_bytes()) == b"Stored by format version 1.\n"


def test_results_are_saved_as_they_were_loaded():
    lab.save(lab.load(LAB / "results-v1.jsonl"), "saved")
    saved, stored = (path.read_bytes() for path in (Path("saved"), LAB / "results-v1.jsonl"))
    # The intervals' ends are worked out anew, to one part in 10^8.
    end = re.compile(rb'"ci_(?:low|high)":([^,]+)')
    assert end.sub(b"", saved) == end.sub(b"", stored)
    ours, theirs = ([float(it) for it in end.findall(text)] for text in (saved, stored))
    assert ours == pytest.approx(theirs, rel=1e-8, abs=0)


def test_a_checkpoint_resumes():
    shutil.copy(LAB / "checkpoint-v1", "saved")
    points = [json.loads(line) for line in Path("saved").read_text().splitlines()[1:]]
    names = "decoder", "n0", "r", "w", "t", "seed"
    job = [lab.Experiment(**{name: it[name] for name in names}, **it["tuning"]) for it in points]
    done = []
    results = lab.run(job, 30_000, checkpoint="saved", progress=lambda n, _: done.append(n))
    assert done[0] > sum(point["trials"] for point in points) > 0
    assert [result.trials for result in results] == [30_000] * len(job)
