import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import isobar

ONE_SITE = {"name": "NA", "coresPerProcessor": 1, "power": {"site": {"idleWatts": 100}, "core": {"usedWatts": 10}}}


def test_a_data_frame_is_the_trace_and_text_stays_text() -> None:
    trace = pd.DataFrame({"id": ["007", "=1+1"], "arrival": [0, 10], "duration": pd.to_timedelta(["1min", "30s"])})

    run = isobar.simulate({"sites": [ONE_SITE], "workload": [{"trace": trace}]})

    assert run.summary["energyJoules"] == 90 * 110
    assert run.jobs[["id", "site", "wait"]].to_numpy().tolist() == [["007", "NA", 0], ["=1+1", "NA", 50]]
    assert run.timeline[["time", "seconds", "watts"]].to_numpy().tolist() == [[0, 60, 110], [60, 30, 110]]
    assert trace["duration"].dtype.kind == "m"


def test_the_names_in_a_workflow_stay_text() -> None:
    jobs = [{"id": "007", "duration": 1, "workflow": "01"}, {"id": "008", "duration": 1, "after": ["007"]}]

    run = isobar.simulate({"sites": [ONE_SITE], "workload": [{"jobs": jobs}]})

    assert run.jobs[["workflow", "waitedFor"]].iloc[1].tolist() == ["01", "007"]


def test_a_frame_may_have_dates_as_its_index_and_be_given_by_set() -> None:
    arrivals = pd.DatetimeIndex(["2024-03-01 10:00", "2024-03-01 10:05"], name="arrival")
    trace = pd.DataFrame({"duration": [0.00001, 2.5]}, index=arrivals)

    run = isobar.simulate({"sites": [ONE_SITE], "workload": [{"trace": "none.csv"}]}, set={"workload.0.trace": trace})

    assert run.jobs["arrival"].diff().iloc[1] == 300
    assert run.jobs["duration"].tolist() == [0.00001, 2.5]


def test_a_path_follows_the_working_folder(
    scenario: dict[str, Any], tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    expected = isobar.simulate(scenario).summary
    (tmp_path / "pair.yaml").write_text(json.dumps(scenario))
    monkeypatch.chdir(tmp_path)

    assert isobar.simulate("pair.yaml").summary == expected


def test_options_change_the_run(scenario: dict[str, Any]) -> None:
    run = isobar.simulate(
        scenario, "least-loaded", 7, {"workload.0.generate.count": np.int64(3)}, power_policy="idle-timeout", every="1h"
    )

    assert [run.summary[key] for key in ("policy", "powerPolicy", "seed")] == ["least-loaded", "idle-timeout", 7]
    assert len(run.jobs) == 53
    assert run.timeline["seconds"].max() == 3600
    assert pickle.loads(pickle.dumps(run)).jobs.equals(run.jobs)


def test_the_floor_is_given_when_asked_for(scenario: dict[str, Any]) -> None:
    summary = isobar.simulate(scenario, floor=True).summary

    assert 0 < summary["floor"]["energyJoules"] <= summary["energyJoules"]
    assert "floor" not in isobar.simulate(scenario).summary


def test_a_run_of_years_gets_longer_intervals() -> None:
    run = isobar.simulate({"sites": [ONE_SITE], "workload": [{"jobs": [{"duration": "1000d"}]}]})

    assert len(run.timeline) <= 100_000
    assert (run.timeline["watts"] * run.timeline["seconds"]).sum() == pytest.approx(1000 * 86400 * 110)


def test_frames_can_be_left_out(scenario: dict[str, Any]) -> None:
    run = isobar.simulate(scenario, frames=False)

    assert run.summary == isobar.simulate(scenario).summary
    with pytest.raises(isobar.BadInputError, match="frames=False"):
        _ = run.jobs


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"policy": "lokal"}, "did you mean local"),
        ({"set": {"sites.eu.servers": -1}}, "servers must be"),
        ({"set": {"sites.eu.servers": object()}}, "cannot hold a object"),
        ({"set": {"workload.0": {"trace": "missing.csv"}}}, "missing.csv"),
        ({"every": "soon"}, "every must be a time"),
    ],
)
def test_bad_input_raises_the_commands_message(scenario: dict[str, Any], options: dict[str, Any], message: str) -> None:
    with pytest.raises(isobar.BadInputError, match=message):
        isobar.simulate(scenario, **options)


def test_threads_get_their_own_answers(scenario: dict[str, Any]) -> None:
    with ThreadPoolExecutor(4) as pool:
        seeds = list(pool.map(lambda seed: isobar.simulate(scenario, seed=seed).summary["seed"], range(8)))

    assert seeds == list(range(8))


def test_a_comparison_has_the_runs_the_answer_and_the_report(scenario: dict[str, Any], tmp_path: Path) -> None:
    found = isobar.compare(
        scenario, "local,least-loaded", seeds=2, sweep={"sites.eu.servers": [1, 20]}, rank="batch-wait", out=tmp_path
    )

    assert len(found.runs) == 8
    assert found.answer is not None
    assert found.answer["sweep"] == {"sites.eu.servers": "20"}
    assert found.report == (tmp_path / "report.html").read_text()
    assert found._repr_html_().startswith('<iframe srcdoc="&lt;!')


def test_cells_may_hold_lists_times_and_whole_numbers_with_gaps() -> None:
    trace = pd.DataFrame(
        {
            "arrival": [0, 1, 2],
            "duration": pd.Series([pd.Timedelta("1min"), 30, 30], dtype=object),
            "requires": [["gpu"], [], ["gpu", "ssd"]],
            "origin": [1, None, 1],
        }
    )
    run = isobar.simulate({"sites": [{"name": "1", "features": ["gpu", "ssd"]}], "workload": [{"trace": trace}]})

    assert run.summary["jobs"]["completed"] == 3
    assert run.summary["makespanSeconds"] == 60


def test_a_runs_warnings_are_pythons() -> None:
    trace = pd.DataFrame({"arrival": [0], "duration": [1], "Cpus": [4]})

    with pytest.warns(UserWarning, match="ignored: Cpus"):
        isobar.simulate({"sites": [ONE_SITE], "workload": [{"trace": trace}]})
