"""Gymnasium environments in which an agent places jobs, and a server that makes the agent a policy."""

import gymnasium

from isobar.gym._env import PlacementEnv, PlacementVectorEnv
from isobar.gym._server import Agent, AgentServer, serve

__all__ = ["Agent", "AgentServer", "PlacementEnv", "PlacementVectorEnv", "serve"]

gymnasium.register(
    "isobar/Placement-v0",
    entry_point="isobar.gym:PlacementEnv",
    vector_entry_point="isobar.gym:PlacementVectorEnv",
)
