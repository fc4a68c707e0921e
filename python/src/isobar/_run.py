import datetime
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from isobar._errors import BadInputError
from isobar._frames import read_frame
from isobar._jvm import Operation, shared
from isobar._scenario import FilePath, Scenario, ScenarioRequest, Settings, given, pairs, time_text

_JOB_TEXT = ("id", "kind", "origin", "group", "state", "site", "reason", "workflow", "waitedFor")


class Run:
    """What one simulation gave. `summary` is what `isobar simulate --json` prints."""

    def __init__(self, summary: dict[str, Any], files: Mapping[str, bytes]) -> None:
        self.summary = summary
        self._files = files

    @cached_property
    def jobs(self) -> pd.DataFrame:
        """A row for each job, in order of ending."""
        return read_frame(self._file("jobs"), _JOB_TEXT)

    @cached_property
    def timeline(self) -> pd.DataFrame:
        """A row for each interval and site."""
        return read_frame(self._file("timeline"), ["site"])

    def _file(self, name: str) -> bytes:
        if name not in self._files:
            raise BadInputError(f"this run has no {name}, since it was made with frames=False")
        return self._files[name]

    def __repr__(self) -> str:
        return "<Run of {scenario} with {policy}, seed {seed}: {jobs[submitted]} jobs>".format_map(self.summary)


def simulate(
    scenario: Scenario,
    policy: str | Mapping[str, Any] | None = None,
    seed: int | None = None,
    set: Settings | None = None,  # noqa: A002 (named as the command's --set)
    *,
    power_policy: str | Mapping[str, Any] | None = None,
    plugins: Iterable[FilePath] = (),
    every: str | float | datetime.timedelta | None = None,
    frames: bool = True,
    floor: bool = False,
) -> Run:
    """Runs a scenario once, as `isobar simulate` does.

    `scenario` is a path or a dict, in which a data frame may stand for a file. `every` is the timeline's interval.
    `frames=False` records neither jobs nor timeline, which saves time and memory on a long run.
    `floor=True` adds the least energy and carbon that its work could have used, as `summary["floor"]`.
    """
    settings = [*given(policy=policy, powerPolicy=power_policy), *pairs(set), *given(seed=seed)]
    request = ScenarioRequest(scenario, settings, plugins)
    with tempfile.TemporaryDirectory(prefix="isobar-") as folder:
        files = {name: Path(folder, f"{name}.csv") for name in ("jobs", "timeline") if frames}
        outputs = {f"{name}File": str(file) for name, file in files.items()}
        summary = shared.get().ask(
            Operation.SIMULATE, {"scenario": request.fields, "every": time_text(every), "floor": floor, **outputs}
        )
        for warning in summary["notes"]["warnings"]:
            warnings.warn(warning, stacklevel=2)
        return Run(summary, {name: file.read_bytes() for name, file in files.items()})
