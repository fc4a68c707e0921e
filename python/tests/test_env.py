from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import isobar
from isobar.gym import Agent, PlacementEnv, PlacementVectorEnv, serve

FAULTS = [
    {"at": "20m", "crash": "us", "for": "10m"},
    {"at": "50m", "crash": "broker", "for": "1m"},
    {"at": "70m", "drain": "eu", "for": "10m"},
]


def play(env: PlacementEnv, agent: Agent, seed: int | None) -> tuple[float, dict[str, float], dict[str, Any]]:
    """An episode's total reward, total figures and summary."""
    observation, info = env.reset(seed=seed)
    total, figures, ended = 0.0, np.zeros(len(env.figures)), False
    while not ended:
        observation, reward, ended, _, info = env.step(agent(observation, info["action_mask"]))
        total += reward
        figures += info["figures"]
    return total, dict(zip(env.figures, figures, strict=True)), info["summary"]


def home(env: PlacementEnv) -> Agent:
    columns = [env.columns.index(f"{site}.isHome") for site in env.sites]
    return lambda observation, _: observation[columns].argmax()


def scrambler(observation: Any, mask: Any) -> int:
    """Takes all allowed actions, and depends on every bit of the observation."""
    allowed = np.flatnonzero(mask)
    return int(allowed[int(observation.view(np.uint32).sum()) % 1009 % len(allowed)])


def without(summary: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in summary.items() if key not in keys}


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it(scenario: dict[str, Any]) -> None:
    check_env(gymnasium.make("isobar/Placement-v0", scenario=scenario).unwrapped)


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it_with_no_rates_stated() -> None:
    bare = {"sites": [{"name": "a"}], "workload": [{"jobs": [{"duration": 1}, {"duration": 2}]}]}

    check_env(gymnasium.make("isobar/Placement-v0", scenario=bare).unwrapped)


@pytest.mark.parametrize("faults", [[], FAULTS, [{"at": "10m", "for": "20m", "delay": "200ms", "duplication": "5%"}]])
def test_an_agent_that_stays_at_home_is_local(scenario: dict[str, Any], faults: list[Any]) -> None:
    scenario["faults"] = faults
    env = PlacementEnv(scenario)

    _, _, summary = play(env, home(env), 3)

    local = isobar.simulate(scenario, "local", 3).summary
    assert without(summary, "policy", "messages") == without(local, "policy", "messages")


def test_rewards_add_up_to_the_result(scenario: dict[str, Any]) -> None:
    weights = {"energyJoules": 1e-6, "carbonGrams": 2, "cost": 30, "waitSeconds": 0.1, "lostJobs": 7}
    env = PlacementEnv(scenario, weights, set={"faults": FAULTS, "measure": {"from": "10m", "to": "100m"}})

    total, figures, summary = play(env, scrambler, 1)

    assert figures == pytest.approx(
        {
            "energyJoules": summary["totalEnergyJoules"],
            "carbonGrams": summary["carbonGrams"],
            "cost": summary["cost"],
            "waitSeconds": summary["waitSeconds"]["mean"] * (summary["batch"]["started"] + summary["calls"]["started"]),
            "lostJobs": summary["jobs"]["submitted"] - summary["jobs"]["completed"],
            "missedDeadlines": summary["deadlines"]["missed"],
        },
        rel=1e-9,
    )
    assert all(figures.values())
    assert total == pytest.approx(-sum(weight * figures[name] for name, weight in weights.items()), rel=1e-9)


def test_a_seed_repeats_and_so_do_the_episodes_after_it(scenario: dict[str, Any]) -> None:
    env = PlacementEnv({**scenario, "seed": 5})

    first = [play(env, scrambler, seed) for seed in (None, None)]

    assert first == [play(env, scrambler, seed) for seed in (5, None)]
    assert first[0][0] != first[1][0]


def test_a_vector_steps_as_its_copies_would(scenario: dict[str, Any]) -> None:
    scenario["workload"] = [{"generate": {"count": 5, "ratePerSecond": 1, "duration": 60, "deadline": "1h"}}]
    vector = PlacementVectorEnv(scenario, 3)
    copies = gymnasium.vector.SyncVectorEnv([lambda: PlacementEnv(scenario)] * 3)
    assert np.array_equal(vector.reset(seed=4)[0], copies.reset(seed=4)[0])
    episodes = 0

    for actions in np.random.default_rng(1).integers(3, size=(40, 3)):
        *ours, info = vector.step(actions)
        theirs: Any = copies.step(actions)

        np.testing.assert_equal(ours, theirs[:4])
        np.testing.assert_equal(info["action_mask"], theirs[4]["action_mask"])
        episodes += sum(summary is not None for summary in info.get("summary", []))
    assert episodes >= 9


def test_bad_input_changes_nothing(scenario: dict[str, Any]) -> None:
    env, untouched = PlacementEnv(scenario), PlacementEnv(scenario)
    with pytest.raises(isobar.BadInputError, match="call reset"):
        env.step(0)
    env.reset()
    untouched.reset()

    actions: list[Any] = [3, -1, 0.5, 2**70, None]
    for action in actions:
        with pytest.raises(isobar.BadInputError, match="from 0 to 2"):
            env.step(action)

    assert np.array_equal(env.step(1)[0], untouched.step(1)[0])


def test_a_bad_argument_is_named(scenario: dict[str, Any]) -> None:
    as_options: Any = ["sites.us.servers=1"]
    with pytest.raises(isobar.BadInputError, match="set must be a dict"):
        PlacementEnv(scenario, set=as_options)
    with pytest.raises(isobar.BadInputError, match=r"reward\.lostJobs must be a finite number"):
        PlacementEnv(scenario, {"lostJobs": float("nan")})
    with pytest.raises(isobar.BadInputError, match="num_envs must be at least 1"):
        PlacementVectorEnv(scenario, 0)


def test_a_reward_weighs_only_what_is_known(scenario: dict[str, Any]) -> None:
    with pytest.raises(isobar.BadInputError, match="The choices are energyJoules"):
        PlacementEnv(scenario, {"joules": 1})
    with pytest.raises(isobar.BadInputError, match="site us states no carbon"):
        PlacementEnv(scenario, {"carbonGrams": 1}, set={"sites.us.carbon": None})

    env = PlacementEnv(scenario, set={"sites.us.carbon": None})

    assert "eu.carbon" not in env.columns
    assert "carbonGrams" not in env.figures


def test_a_served_agent_does_what_it_does_in_the_environment(scenario: dict[str, Any]) -> None:
    env = PlacementEnv(scenario, put_off="7m")
    _, _, stepped = play(env, scrambler, 2)

    with serve(scrambler, env) as server:
        served = isobar.simulate(scenario, server.policy, 2).summary
        runs = isobar.compare(scenario, [f"mine={server.spec}"], seeds=2).runs

    assert without(served, "policy", "counters") == without(stepped, "policy", "counters")
    assert runs.set_index("seed")["carbonGrams"][2] == stepped["carbonGrams"]


def test_a_served_agent_that_cannot_answer_stops_the_run(scenario: dict[str, Any]) -> None:
    env = PlacementEnv(scenario)

    with serve(lambda *_: 1 // 0, env) as server, pytest.raises(isobar.IsobarError, match="ZeroDivisionError"):
        isobar.simulate(scenario, server.policy)
    with serve(lambda *_: 3, env) as server, pytest.raises(isobar.IsobarError, match="from 0 to 2"):
        isobar.simulate(scenario, server.policy)
    with serve(scrambler, env) as server, pytest.raises(isobar.IsobarError, match=r"column asia\.eligible where"):
        isobar.simulate(scenario, server.policy, set={"sites.us.name": "asia"})
