"""The `python` figures. `cargo xtask measure python` runs this on a release build."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from distributed import Client, LocalCluster

from codekem import kem, lab

ROUNDS = 41
# As long as `codekem bench` times one operation.
SAMPLE_NS = 150_000_000
WORKERS = 2
EXPERIMENT = lab.Experiment("BGF", r=12323, w=142, t=134)


def rust_decapsulation(command: str) -> float:
    """The median time of a call, in microseconds."""
    report = json.loads(subprocess.check_output([command, "bench", "hqc-1", "--json"]))
    return float(report["schemes"][0]["decap_prepared_us"])


def python_decapsulation() -> float:
    """The same, timed in the same way."""
    private_key = kem.PrivateKey.generate("hqc-1")
    secret, ciphertext = private_key.public_key().encapsulate()
    clock, times = time.perf_counter_ns, []
    end = clock() + SAMPLE_NS
    while (start := clock()) < end:
        received = private_key.decapsulate(ciphertext)
        times.append(clock() - start)
        assert received == secret
    return median(times) / 1e3


def overhead(command: str) -> str:
    """Prints the figure, and gives its table."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    rounds = [(rust_decapsulation(command), python_decapsulation()) for _ in range(ROUNDS)]
    os.sched_setaffinity(0, cores)
    rust, python = (median(times) for times in zip(*rounds, strict=True))
    ratio = median(python / rust for rust, python in rounds)
    print(f"hqc-1 decap  Rust {rust:.2f} µs  Python {python:.2f} µs", file=sys.stderr)
    print(f"python.overhead {ratio:.3f}", flush=True)
    return (
        "| `python.overhead` | From Python, µs | From Rust, µs |\n|--:|--:|--:|\n"
        f"| {ratio:.3f} | {python:.1f} | {rust:.1f} |\n"
    )


def dfr(command: str, trials: range, directory: Path) -> tuple[list[lab.Result], float]:
    """The command's result, and its seconds."""
    flags = [f"--{name}={getattr(EXPERIMENT, name)}" for name in ("decoder", "r", "w", "t")]
    flags += [f"--first-trial={trials.start}", f"--trials={len(trials)}", f"--threads={WORKERS}"]
    flags += [f"--checkpoint={directory / str(trials)}", f"--output={directory / 'results'}"]
    start = time.perf_counter()
    subprocess.run([command, "lab", "dfr", *flags], check=True, stdout=subprocess.DEVNULL)
    return lab.load(directory / "results"), time.perf_counter() - start


def efficiency(command: str, seconds: float, directory: Path) -> str:
    """Prints the figure, and gives its table."""
    sample = range(200_000)
    trials = int(seconds * len(sample) / dfr(command, sample, directory)[1])

    # The command runs half before Dask and half after, so a drift in the machine's speed cancels.
    first, before = dfr(command, range(trials // 2), directory)
    local = LocalCluster(
        n_workers=WORKERS, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with local, Client(local) as client:
        start = time.perf_counter()
        results = lab.run([EXPERIMENT], trials, executor=client, checkpoint=directory / "dask")
        dask = trials / (time.perf_counter() - start)
    second, after = dfr(command, range(trials // 2, trials), directory)
    assert results == lab.merge(first + second), "Dask and the command disagree"

    threads = trials / (before + after)
    print(f"{trials} trials  Dask {dask:.0f}/s  command {threads:.0f}/s", file=sys.stderr)
    print(f"python.dask.efficiency {dask / threads:.3f}", flush=True)
    return (
        "| `python.dask.efficiency` | Dask, trials/s | The command, trials/s |\n|--:|--:|--:|\n"
        f"| {dask / threads:.3f} | {dask:,.0f} | {threads:,.0f} |\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the release build of codekem")
    parser.add_argument("tables", type=Path, help="where to write the tables")
    parser.add_argument("--seconds", type=float, default=60, help="the length of the lab's runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        tables = overhead(args.command), efficiency(args.command, args.seconds, Path(directory))
    args.tables.write_text("\n".join(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
