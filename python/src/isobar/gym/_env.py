import datetime
import operator
import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from isobar._errors import BadInputError
from isobar._scenario import FilePath, Scenario, ScenarioRequest, Settings, pairs, time_text
from isobar.gym._episodes import Episodes

Observation = NDArray[np.float32]
Mask = NDArray[np.bool_]

_ACTION = struct.Struct("<q")
_REWARD = struct.Struct("<d")
_FLOAT, _DOUBLE, _BOOL = np.dtype("<f4"), np.dtype("<f8"), np.dtype(np.bool_)


class _Placement:
    """What the two environments share."""

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self._mask: Mask | None = None
        self.sites = episodes.sites
        """Action i places the job at sites[i], and action len(sites) puts it off."""
        self.columns = episodes.columns
        """The name of each value of an observation."""
        self.figures = episodes.figures
        """The name of each value of info["figures"]."""
        self.put_off = episodes.put_off

    def action_masks(self) -> Mask:
        """Whether each action is allowed now. It is also info["action_mask"]."""
        if self._mask is None:
            raise BadInputError("no episode is under way: call reset()")
        return self._mask


class PlacementEnv(_Placement, gymnasium.Env[Observation, SupportsIndex]):
    """An episode is one run of a scenario, and a step places one job or puts it off.

    `reward` has a weight for any of `figures`; the reward is minus their weighted sum. `put_off` is how long a job
    that is put off stays away. `reset(seed=n)` plays the run of `simulate(seed=n)`.
    """

    def __init__(
        self,
        scenario: Scenario,
        reward: Mapping[str, float] | None = None,
        *,
        put_off: str | float | datetime.timedelta | None = None,
        set: Settings | None = None,  # noqa: A002 (named as the command's --set)
        plugins: Iterable[FilePath] = (),
    ) -> None:
        request = ScenarioRequest(scenario, pairs(set), plugins)
        super().__init__(Episodes(request, 1, False, reward, time_text(put_off)))
        self.observation_space = self._episodes.observation_space()
        self.action_space = spaces.Discrete(self._episodes.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed, options=options)
        observation, _, _, _, info = self._read(self._episodes.reset(None if seed is None else [seed]))
        return observation, info

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        try:
            body = _ACTION.pack(action)
        except (struct.error, TypeError):
            raise BadInputError(
                f"an action must be a whole number from 0 to {len(self.sites)}, not {action!r}"
            ) from None
        return self._read(self._episodes.step(body))

    def close(self) -> None:
        self._episodes.close()

    def _read(self, state: bytearray) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        self._mask = np.ndarray(episodes.actions, _BOOL, state, episodes.masks_at)
        info: dict[str, Any] = {
            "action_mask": self._mask,
            "figures": np.ndarray(len(self.figures), _DOUBLE, state, episodes.figures_at),
        }
        ended = state[episodes.ended_at] == 1
        if ended:
            info["summary"] = episodes.summary(0)
        observation: Observation = np.ndarray(len(self.columns), _FLOAT, state, episodes.observations_at)
        return observation, _REWARD.unpack_from(state)[0], ended, False, info


class PlacementVectorEnv(_Placement, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Copies of PlacementEnv that take each step in one exchange with the JVM.

    The step after an episode's last ignores its action, and starts the next episode.
    """

    def __init__(
        self,
        scenario: Scenario,
        num_envs: int,
        reward: Mapping[str, float] | None = None,
        *,
        put_off: str | float | datetime.timedelta | None = None,
        set: Settings | None = None,  # noqa: A002 (named as the command's --set)
        plugins: Iterable[FilePath] = (),
    ) -> None:
        self.num_envs = operator.index(num_envs)
        if self.num_envs < 1:
            raise BadInputError(f"num_envs must be at least 1, not {num_envs}")
        request = ScenarioRequest(scenario, pairs(set), plugins)
        super().__init__(Episodes(request, self.num_envs, True, reward, time_text(put_off)))
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = self._episodes.observation_space()
        self.single_action_space = spaces.Discrete(self._episodes.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """One seed n gives the copies n, n + 1 and so on."""
        if options and "reset_mask" in options:
            raise BadInputError("the copies are reset together, so reset_mask is not possible")
        seeds = seed if seed is None or isinstance(seed, Sequence) else range(seed, seed + self.num_envs)
        if seeds is not None and len(seeds) != self.num_envs:
            raise BadInputError(f"give one seed, or {self.num_envs}, not {len(seeds)}")
        super().reset(seed=None if seeds is None else int(seeds[0]))
        observations, _, _, _, info = self._read(self._episodes.reset(seeds))
        return observations, info

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        array = np.asarray(actions)
        if array.shape != (self.num_envs,) or array.dtype.kind not in "iu":
            raise BadInputError(f"actions must be {self.num_envs} whole numbers, not {actions!r}")
        return self._read(self._episodes.step(array.astype("<i8", copy=False).tobytes()))

    def close_extras(self, **_: Any) -> None:
        self._episodes.close()

    def _read(self, state: bytearray) -> tuple[Observation, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        episodes, copies = self._episodes, self.num_envs
        self._mask = np.ndarray((copies, episodes.actions), _BOOL, state, episodes.masks_at)
        everywhere = np.ones(copies, _BOOL)
        info: dict[str, Any] = {
            "action_mask": self._mask,
            "_action_mask": everywhere,
            "figures": np.ndarray((copies, len(self.figures)), _DOUBLE, state, episodes.figures_at),
            "_figures": everywhere,
        }
        ended: Mask = np.ndarray(copies, _BOOL, state, episodes.ended_at)
        if state.find(1, episodes.ended_at) >= 0:
            info["summary"] = np.array([episodes.summary(copy) if ended[copy] else None for copy in range(copies)])
            info["_summary"] = ended.copy()
        observations: Observation = np.ndarray((copies, len(self.columns)), _FLOAT, state, episodes.observations_at)
        return observations, np.ndarray(copies, _DOUBLE, state), ended, np.zeros(copies, _BOOL), info
