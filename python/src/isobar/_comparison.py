import html
import operator
import os
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from isobar._frames import read_frame
from isobar._jvm import Operation, shared
from isobar._scenario import FilePath, Scenario, ScenarioRequest, Settings, given, listed, pairs


@dataclass(frozen=True, eq=False)
class Comparison:
    """What a comparison found. In a notebook it shows as its report."""

    answer: dict[str, Any] | None
    """The best entry that meets the goals, or None if none does."""
    conclusions: list[str]
    runs: pd.DataFrame = field(repr=False)
    """A row for each run."""
    findings: dict[str, Any] = field(repr=False)
    """What `isobar compare --json` prints."""
    report: str = field(repr=False)
    """The page, as HTML that needs no other file."""

    def _repr_html_(self) -> str:
        # In a frame, so that the page's styles do not reach the notebook.
        return f'<iframe srcdoc="{html.escape(self.report)}" style="width:100%;height:45em;border:0"></iframe>'


def compare(
    scenario: Scenario,
    policies: Iterable[str] = (),
    *,
    power_policies: Iterable[str] = (),
    seeds: int | None = None,
    seed: int | None = None,
    set: Settings | None = None,  # noqa: A002 (named as the command's --set)
    sweep: Mapping[str, Iterable[Any]] | None = None,
    goals: Iterable[str] = (),
    rank: str | None = None,
    baseline: str | None = None,
    plugins: Iterable[FilePath] = (),
    out: FilePath | None = None,
) -> Comparison:
    """Runs policies on the same workloads and ranks them, as `isobar compare` does.

    `out` is a folder in which to keep the report and its CSV files.
    """
    request = ScenarioRequest(scenario, [*pairs(set), *given(seed=seed)], plugins)
    sweeps = [f"{path}={','.join(map(request.yaml, listed(values)))}" for path, values in (sweep or {}).items()]
    with tempfile.TemporaryDirectory(prefix="isobar-") as temporary:
        folder = Path(os.path.abspath(temporary if out is None else out))
        findings = shared.get().ask(
            Operation.COMPARE,
            {
                "scenario": request.fields,
                "policies": _entries(policies),
                "powerPolicies": _entries(power_policies),
                "seeds": None if seeds is None else operator.index(seeds),
                "sweeps": sweeps,
                "goals": _entries(goals),
                "rank": rank,
                "baseline": baseline,
                "out": str(folder),
            },
        )
        runs = read_frame((folder / "runs.csv").read_bytes(), ["label", "scenario", "version", "policy", "powerPolicy"])
        report = (folder / "report.html").read_text(encoding="utf-8")
    return Comparison(findings["answer"], findings["conclusions"], runs, findings, report)


def _entries(values: Iterable[str]) -> list[str]:
    """Commas separate entries, as on the command line."""
    return [entry for value in listed(values) for entry in value.split(",")]
