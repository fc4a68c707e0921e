#!/usr/bin/env python3
"""Times a random agent's steps on few and many sites, and small and large runs beside the command."""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import isobar
from isobar.gym import PlacementEnv, PlacementVectorEnv

JOBS = {"ratePerSecond": 3, "origin": "random", "duration": {"distribution": "exponential", "mean": "60s"}}
SCENARIO = {
    "sites": [{"name": "s", "count": 8, "servers": 4, "coresPerProcessor": 8, "carbon": 300}],
    "network": {"delay": "20ms"},
    "workload": [{"generate": {**JOBS, "count": 2000}}],
}
SECONDS = 3
COMMAND = Path(__file__).resolve().parent.parent / "isobar"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def rate(work: Callable[[], int]) -> float:
    """The steps a second of `work`, which returns its steps, after as long a warm-up."""
    rates = []
    for _ in range(2):
        start, steps = time.perf_counter(), 0
        while time.perf_counter() - start < SECONDS:
            steps += work()
        rates.append(steps / (time.perf_counter() - start))
    return rates[-1]


def episode(env: PlacementEnv) -> int:
    env.reset()
    steps, sites = 1, len(env.sites)
    while not env.step(random.randrange(sites))[2]:
        steps += 1
    return steps


def vector_steps(envs: PlacementVectorEnv, chance: np.random.Generator) -> int:
    for _ in range(100):
        envs.step(chance.integers(len(envs.sites), size=envs.num_envs))
    return 100 * envs.num_envs


def time_steps() -> None:
    small = {"workload.0.generate.count": 200}
    total = seconds(lambda: [isobar.simulate(SCENARIO, seed=seed, set=small) for seed in range(200)])
    print(f"200 runs of 200 jobs, with the JVM's start  {total:9.2f} s")

    env = PlacementEnv(SCENARIO)
    print(f"One environment                             {rate(partial(episode, env)):9,.0f} steps a second")
    reset = statistics.mean(seconds(env.reset) for _ in range(200))
    print(f"A reset                                     {1000 * reset:9.2f} ms")

    envs, chance = PlacementVectorEnv(SCENARIO, 16), np.random.default_rng(1)
    envs.reset()
    together = rate(partial(vector_steps, envs, chance))
    print(f"16 environments                             {together:9,.0f} steps a second")


def time_sites() -> None:
    for sites in (100, 1000):
        env = PlacementEnv(SCENARIO, set={"sites.0.count": sites, "workload.0.generate.ratePerSecond": 3 * sites / 8})
        print(f"One environment of {sites:5,} sites              {rate(partial(episode, env)):9,.0f} steps a second")


def command(*arguments: str | Path) -> None:
    subprocess.run([COMMAND, *arguments], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def runs(jobs: int, folder: Path) -> Iterator[tuple[str, Callable[[], object], list[str | Path]]]:
    """Each call, and the arguments with which the command does the same."""

    def write(name: str, workload: dict[str, object]) -> Path:
        (folder / name).write_text(json.dumps({**SCENARIO, "workload": [workload]}))
        return folder / name

    def with_frames() -> object:
        run = isobar.simulate(file)
        return run.jobs, run.timeline

    file = write("generated.yaml", {"generate": {**JOBS, "count": jobs}})
    simulate: list[str | Path] = ["simulate", file, "--json"]
    files: list[str | Path] = ["--jobs", folder / "jobs.csv", "--timeline", folder / "timeline.csv"]
    yield "simulate, frames=False", partial(isobar.simulate, file, frames=False), simulate
    yield "  with floor=True", partial(isobar.simulate, file, frames=False, floor=True), [*simulate, "--floor"]
    yield "simulate, and its timeline", lambda: isobar.simulate(file).timeline, [*simulate, *files]
    yield "simulate, and both frames", with_frames, [*simulate, *files]

    chance = np.random.default_rng(1)
    arrivals = chance.exponential(1 / 3, jobs).cumsum()
    trace = pd.DataFrame({"arrival": arrivals, "duration": chance.exponential(60, jobs)})
    trace.to_csv(folder / "trace.csv", index=False)
    yield (
        "simulate a data frame, frames=False",
        partial(isobar.simulate, {**SCENARIO, "workload": [{"trace": trace}]}, frames=False),
        ["simulate", write("trace.yaml", {"trace": "trace.csv"}), "--json"],
    )
    yield (
        "compare of 2 policies and 2 seeds",
        partial(isobar.compare, file, ["local", "power-of-two"], seeds=2),
        ["compare", file, "--policies", "local,power-of-two", "--seeds", "2", "--out", folder / "study"],
    )


def time_runs() -> None:
    command("--version")
    isobar.simulate(SCENARIO)
    for jobs in (1000, 1_000_000):
        print(f"{f'{jobs:,} jobs':40}   Python  The command")
        with tempfile.TemporaryDirectory() as folder:
            for name, call, arguments in runs(jobs, Path(folder)):
                print(f"  {name:38}{seconds(call):7.3f} s  {seconds(partial(command, *arguments)):9.3f} s")


def main() -> None:
    parts = {"steps": time_steps, "sites": time_sites, "runs": time_runs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    for name in parser.parse_args().only:
        parts[name]()


if __name__ == "__main__":
    main()
