"""Isobar from Python. All model logic runs in one child JVM, which starts at first use."""

from isobar import gym
from isobar._comparison import Comparison, compare
from isobar._errors import BadInputError, IsobarError
from isobar._run import Run, simulate

__all__ = ["BadInputError", "Comparison", "IsobarError", "Run", "compare", "gym", "simulate"]
