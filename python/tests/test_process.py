"""Whatever ends the JVM or its parent leaves no hang and no orphan."""

import json
import os
import select
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest

import isobar
from isobar._jvm import shared
from isobar.gym import PlacementEnv, serve

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="watches processes through /proc")


def watch(pid: int) -> int:
    """A JVM's standard output, which hangs up when it ends. Unlike waitpid, this works for any process."""
    return os.open(f"/proc/{pid}/fd/1", os.O_RDONLY | os.O_NONBLOCK)


def ends(output: int) -> bool:
    with open(output, "rb"):
        poll = select.poll()
        poll.register(output, select.POLLHUP)
        return bool(poll.poll(30_000))


def test_ctrl_c_stops_the_run_and_the_next_call_gets_its_own_answer(scenario: dict[str, Any]) -> None:
    env = PlacementEnv(scenario)
    env.reset()
    jvm, interrupted = watch(shared.get().pid), threading.Event()

    def press_ctrl_c(*_: object) -> int:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        interrupted.wait()
        return 0

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with serve(press_ctrl_c, env) as server, pytest.raises(KeyboardInterrupt):
        isobar.simulate(scenario, server.policy, seed=1)
    interrupted.set()
    signal.signal(signal.SIGINT, previous)

    assert ends(jvm)
    assert isobar.simulate(scenario, seed=2).summary["seed"] == 2
    with pytest.raises(isobar.IsobarError, match=r"reset\(\)"):
        env.step(0)


def test_a_dead_jvm_is_an_error_and_a_reset_starts_another(scenario: dict[str, Any]) -> None:
    env = PlacementEnv(scenario)
    first, _ = env.reset(seed=1)
    os.kill(shared.get().pid, signal.SIGKILL)

    with pytest.raises(isobar.IsobarError, match="died with status -9"):
        env.step(0)

    assert np.array_equal(env.reset(seed=1)[0], first)


class Identified(PlacementEnv):
    def jvm_pid(self) -> int:
        return shared.get().pid


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_environments_have_their_own_jvms(scenario: dict[str, Any]) -> None:
    inherited = Identified(scenario)
    first, _ = inherited.reset(seed=1)
    vector = gymnasium.vector.AsyncVectorEnv([lambda: Identified(scenario), lambda: inherited], context="fork")

    observations: Any = vector.reset(seed=[1, 1])[0]
    pids = vector.call("jvm_pid")
    jvms = [watch(pid) for pid in pids]
    vector.close()

    assert np.array_equal(observations, [first, first])
    assert len({*pids, inherited.jvm_pid()}) == 3
    assert all(map(ends, jvms))
    assert inherited.step(0)[4]["figures"][0] > 0


def test_a_busy_jvm_ends_when_its_parent_is_killed(scenario: dict[str, Any]) -> None:
    script = """
import json, sys, isobar
scenario = json.loads(sys.argv[1])
env = isobar.gym.PlacementEnv(scenario)
print(isobar._jvm.shared.get().pid, flush=True)
isobar.simulate(scenario, json.loads(sys.argv[2]))
"""
    asked, killed = threading.Event(), threading.Event()

    def never_answer(*_: object) -> int:
        asked.set()
        killed.wait()
        return 0

    with serve(never_answer, PlacementEnv(scenario)) as server:
        arguments = [sys.executable, "-c", script, json.dumps(scenario), json.dumps(server.policy)]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE) as parent:
            assert parent.stdout is not None
            jvm = watch(int(parent.stdout.readline()))
            assert asked.wait(60)
            parent.kill()

        assert ends(jvm)
        killed.set()


def test_a_missing_java_is_named(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shared.stop()
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))

    with pytest.raises(isobar.IsobarError, match="cannot find java"):
        isobar.simulate({})
