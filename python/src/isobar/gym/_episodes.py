"""Copies of a scenario that the JVM steps together."""

import itertools
import json
import math
import struct
import weakref
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from isobar._errors import BadInputError
from isobar._jvm import Jvm, Operation, shared
from isobar._scenario import ScenarioRequest

_numbers = itertools.count()
# A finaliser may run in the middle of an exchange, so it only notes what the next opening must close.
_abandoned: list[tuple[Jvm, bytes]] = []


class Episodes:
    """Opens itself again at a reset, if the JVM has ended or this process was forked."""

    def __init__(
        self,
        scenario: ScenarioRequest,
        copies: int,
        restart: bool,
        reward: Mapping[str, float] | None,
        put_off: str | None,
    ) -> None:
        self._scenario = scenario
        self._request = {
            "scenario": scenario.fields,
            "copies": copies,
            "restart": restart,
            "reward": None if reward is None else {figure: _weight(reward, figure) for figure in reward},
            "putOff": put_off,
        }
        self._copies = copies
        self._seeded = False
        description = self._open()
        self._first_seed: int = description["seed"]
        self.sites: list[str] = description["sites"]
        self.columns: list[str] = description["columns"]
        self.figures: list[str] = description["figures"]
        self.put_off: str = description["putOff"]
        self.actions = len(self.sites) + 1
        # Where each array of a state starts, as in dev.isobar.bridge.Environments. Rewards come first.
        self.figures_at = 8 * copies
        self.observations_at = self.figures_at + 8 * copies * len(self.figures)
        self.masks_at = self.observations_at + 4 * copies * len(self.columns)
        self.ended_at = self.masks_at + copies * self.actions

    def observation_space(self) -> spaces.Box:
        limit = float(np.finfo(np.float32).max)
        return spaces.Box(-limit, limit, (len(self.columns),), np.float32)

    def reset(self, seeds: Sequence[int] | None) -> bytearray:
        if not (self._finalizer.alive and self._jvm.alive()):
            self._open()
        if seeds is None:
            seeds = [] if self._seeded else range(self._first_seed, self._first_seed + self._copies)
        try:
            body = struct.pack(f"<{len(seeds)}q", *seeds)
        except struct.error:
            raise BadInputError("a seed must be a whole number of at most 63 bits") from None
        state = self._jvm.exchange(Operation.RESET, self._number + body)
        self._seeded = True
        return state

    def step(self, actions: bytes) -> bytearray:
        if self._closed:
            raise BadInputError("the environment is closed: call reset()")
        return self._jvm.exchange(Operation.STEP, self._number + actions)

    def summary(self, copy: int) -> dict[str, Any]:
        summary: dict[str, Any] = json.loads(
            self._jvm.exchange(Operation.RESULT, self._number + struct.pack("<i", copy))
        )
        return summary

    def close(self) -> None:
        self._closed = True
        self._finalizer()
        _close_abandoned()

    def _open(self) -> dict[str, Any]:
        _close_abandoned()
        jvm, number = shared.get(), struct.pack("<i", next(_numbers))
        description = jvm.ask(Operation.OPEN, self._request, number)
        self._jvm, self._number = jvm, number
        self._finalizer = weakref.finalize(self, _abandoned.append, (jvm, number))
        self._closed = self._seeded = False
        return description


def _weight(reward: Mapping[str, float], figure: str) -> float:
    weight = float(reward[figure])
    # JSON has no way to write the others.
    if not math.isfinite(weight):
        raise BadInputError(f"reward.{figure} must be a finite number, not {weight}")
    return weight


def _close_abandoned() -> None:
    while _abandoned:
        jvm, number = _abandoned.pop()
        if jvm.alive():
            jvm.exchange(Operation.CLOSE, number)
