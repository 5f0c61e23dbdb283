"""The lab on a real Dask scheduler, with worker processes on loopback."""

import os
import signal
import time
from pathlib import Path

import psutil
from distributed import Client, LocalCluster

from codekem import lab

TRIALS = 12_000


def test_a_worker_dies_in_mid_run_and_the_result_is_the_commands(command, tmp_path):
    experiments = [lab.Experiment("B", r=4800, w=90, t=t, seed=5) for t in (86, 88)]
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=tmp_path,
    )
    with cluster, Client(cluster) as client:
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [socket for process in family for socket in process.net_connections()]
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}

        address, pid = client.run(os.getpid).popitem()
        killed_at = []

        def progress(done, total):
            if not killed_at and done > total // 10:
                # While it is frozen, it cannot finish the tasks that the scheduler says it holds.
                os.kill(pid, signal.SIGSTOP)
                held = client.processing()[address]
                os.kill(pid, signal.SIGKILL if held else signal.SIGCONT)
                killed_at.extend([done] if held else [])

        results = lab.run(
            experiments, TRIALS, executor=client, checkpoint="ours.checkpoint", progress=progress
        )
        assert killed_at and killed_at[0] < 2 * TRIALS
        assert address not in client.nthreads()
        # The scheduler is left with nothing of ours.
        for _ in range(1000):
            if not cluster.scheduler.tasks:
                break
            time.sleep(0.02)
        assert not cluster.scheduler.tasks

    lab.save(results, "ours.jsonl")
    flags = f"--trials {TRIALS} -o command.jsonl --checkpoint command.checkpoint"
    command(f"lab dfr --decoder B --r 4800 --w 90 --t 86,88 --seed 5 {flags}")
    for ending in "jsonl", "checkpoint":
        assert Path(f"ours.{ending}").read_bytes() == Path(f"command.{ending}").read_bytes()
