#!/usr/bin/env python3
"""Times small simulations, resets, and a random agent's steps in one environment and in 16."""

import random
import statistics
import time
from collections.abc import Callable

import numpy as np

import isobar
from isobar.gym import PlacementEnv, PlacementVectorEnv

JOBS = {"ratePerSecond": 3, "origin": "random", "duration": {"distribution": "exponential", "mean": "60s"}}
SCENARIO = {
    "sites": [{"name": "s", "count": 8, "servers": 4, "coresPerProcessor": 8, "carbon": 300}],
    "network": {"delay": "20ms"},
    "workload": [{"generate": {**JOBS, "count": 2000}}],
}
SECONDS = 5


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


def main() -> None:
    small = {"workload.0.generate.count": 200}
    total = seconds(lambda: [isobar.simulate(SCENARIO, seed=seed, set=small) for seed in range(200)])
    print(f"200 runs of 200 jobs, with the JVM's start  {total:9.2f} s")

    env = PlacementEnv(SCENARIO)
    print(f"One environment                             {rate(lambda: episode(env)):9,.0f} steps a second")
    reset = statistics.mean(seconds(env.reset) for _ in range(200))
    print(f"A reset                                     {1000 * reset:9.2f} ms")

    envs, chance = PlacementVectorEnv(SCENARIO, 16), np.random.default_rng(1)
    envs.reset()
    print(
        f"16 environments                             {rate(lambda: vector_steps(envs, chance)):9,.0f} steps a second"
    )


if __name__ == "__main__":
    main()
