#!/usr/bin/env python3
"""Trains an agent with Stable-Baselines3, and compares it with built-in policies on seeds that it has not seen."""

import argparse
import threading
from pathlib import Path

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import isobar
from isobar.gym import PlacementEnv, serve

SCENARIO = Path(__file__).with_name("scenario.yaml")
# A minute of one job's waiting weighs as much as 0.6 g.
REWARD = {"carbonGrams": 1, "waitSeconds": 0.01, "lostJobs": 100}
RIVALS = ["local", "random", "least-loaded", "forecast-pack=forecast-pack:objective=carbon"]


class Features:
    """The columns that matter here, scaled to about -1 to 1."""

    def __init__(self, env: PlacementEnv) -> None:
        self.load = [env.columns.index(f"{site}.load") for site in env.sites]
        self.carbon = [env.columns.index(f"{site}.carbon") for site in env.sites]
        self.space = gymnasium.spaces.Box(-np.inf, np.inf, (2 * len(env.sites),))

    def __call__(self, observation: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.concatenate([2 * observation[self.load] - 1, observation[self.carbon] / 150 - 2])


def train(features: Features, steps: int) -> PPO:
    envs = make_vec_env(lambda: TransformObservation(PlacementEnv(SCENARIO, REWARD), features, features.space), 16, 1)
    scaled = VecNormalize(envs, norm_obs=False, gamma=0.9)
    model = PPO("MlpPolicy", scaled, 1e-3, n_steps=256, batch_size=512, n_epochs=5, gamma=0.9, seed=1, device="cpu")
    return model.learn(steps)


def compare(spec: str) -> None:
    found = isobar.compare(SCENARIO, [f"agent={spec}", *RIVALS], seed=1001, seeds=5, rank="carbon", out="isobar-report")
    runs = found.runs
    jobs = runs["seed"].map(lambda seed: isobar.simulate(SCENARIO, "local", seed).summary["jobs"]["submitted"])
    lost = jobs * runs["unservedShare"]
    runs["reward"] = -(
        REWARD["carbonGrams"] * runs["carbonGrams"]
        + REWARD["waitSeconds"] * runs["waitSeconds.mean"] * (jobs - lost)
        + REWARD["lostJobs"] * lost
    )
    print(runs.pivot_table("reward", "label", "seed").round())
    print(runs.groupby("label")[["reward", "carbonGrams", "waitSeconds.mean"]].mean().round(1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200_000)
    parser.add_argument("--model", type=Path, default=Path("agent.zip"), help="trained and saved, unless it exists")
    parser.add_argument("--serve", type=int, metavar="PORT", help="serve the agent until Ctrl-C, and compare nothing")
    options = parser.parse_args()
    torch.set_num_threads(1)

    env = PlacementEnv(SCENARIO, REWARD)
    features = Features(env)
    if not options.model.exists():
        train(features, options.steps).save(options.model)
    model = PPO.load(options.model, device="cpu")

    def agent(observation: NDArray[np.float32], _mask: NDArray[np.bool_]) -> int:
        return int(model.predict(features(observation), deterministic=True)[0])

    with serve(agent, env, port=options.serve or 0) as server:
        if options.serve is None:
            compare(server.spec)
        else:
            print(f"Serving at {server.url}", flush=True)
            threading.Event().wait()


if __name__ == "__main__":
    main()
