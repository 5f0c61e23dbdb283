"""Measures a decoder on Dask workers: cluster.py [TRIALS]. Run it again to resume."""

import sys

from distributed import Client, LocalCluster

from codekem import lab

if __name__ == "__main__":
    trials = int(float(sys.argv[1])) if sys.argv[1:] else 10**6
    experiments = [lab.Experiment("D", r=4800, w=90, t=t) for t in range(84, 91)]

    cluster = LocalCluster(host="127.0.0.1", dashboard_address=None, threads_per_worker=1)
    with cluster, Client(cluster) as client:
        results = lab.run(experiments, trials, executor=client, checkpoint="d.checkpoint")

    lab.save(results, "d.jsonl")
    for result in results:
        print(f"t={result.t}: {result.failures} failures in {result.trials} trials")
