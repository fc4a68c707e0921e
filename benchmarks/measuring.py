"""What the benchmarks share: inputs made on demand, and whole processes timed in alternation."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PEERS = HERE / "peers"
ISOBAR = HERE.parent / "isobar"
INPUTS = Path(tempfile.gettempdir()) / "isobar-benchmarks"


@dataclass
class Run:
    """A command, its wall times and peak memory so far, and what it printed last."""

    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    times: list[float] = field(default_factory=list)
    peaks: list[int] = field(default_factory=list)
    output: str = ""

    def once(self) -> None:
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            process = subprocess.Popen(self.command, env=os.environ | self.environment, stdout=output, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            self.times.append(time.perf_counter() - start)
            self.peaks.append(usage.ru_maxrss)
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            if process.returncode != 0:
                raise SystemExit(f"{' '.join(self.command)} failed:\n{errors.read()}")
            self.output = output.read()

    @property
    def memory(self) -> float:
        """The peak resident size, in the system's unit."""
        return statistics.median(self.peaks)

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    @property
    def answer(self) -> dict[str, Any]:
        return dict(json.loads(self.output))


def isobar(*arguments: object, heap: str = "") -> Run:
    return Run([str(ISOBAR), *map(str, arguments)], {"JAVA_OPTS": f"-Xmx{heap}"} if heap else {})


class WarmJvm:
    """One JVM that simulates scenario after scenario, through the Java library. Use it in a `with`."""

    def __init__(self) -> None:
        isobar("--version").once()  # Builds the jar.
        java = Path(os.environ["JAVA_HOME"], "bin", "java") if "JAVA_HOME" in os.environ else "java"
        # The launcher's collector and inlining. Every full collection compacts, so that it leaves no garbage.
        options = "-XX:+UseSerialGC -XX:FreqInlineSize=70 -XX:InlineSmallCode=1000 -XX:MarkSweepAlwaysCompactCount=1"
        jar = HERE.parent / "cli" / "target" / "isobar.jar"
        self.process = subprocess.Popen(
            [java, *options.split(), "-Xms600m", "-cp", jar, HERE / "WarmRuns.java"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self) -> "WarmJvm":
        return self

    def __exit__(self, *error: object) -> None:
        self.process.communicate()

    def least(self, figure: str, policy: str, scenario: Path, rounds: int = 1) -> float:
        """The least that WarmRuns gives in these rounds."""
        requests, answers = self.process.stdin, self.process.stdout
        if requests is None or answers is None:
            raise SystemExit("the JVM has no pipes")
        print(f"{figure}\t{policy}\t{scenario}\n" * rounds, end="", file=requests, flush=True)
        lines = [answers.readline() for _ in range(rounds)]
        if not all(lines):
            raise SystemExit(f"{policy} failed on {scenario}")
        return min(map(float, lines))


def peer(name: str, *arguments: object) -> Run:
    return Run([str(PEERS / name), *map(str, arguments)])


def alternate(rounds: int, *runs: Run) -> None:
    """Interleaves the runs, so that changes in the machine's load affect them equally."""
    for _ in range(rounds):
        for run in runs:
            run.once()


def write(name: str, text: str) -> Path:
    INPUTS.mkdir(exist_ok=True)
    (INPUTS / name).write_text(text)
    return INPUTS / name


def poisson_trace(jobs: int, sites: int, cores: int, seed: int) -> Path:
    """One-core jobs at load 0.9."""
    return made_trace("make-trace", jobs, sites, cores, 0.9, seed)


def made_trace(script: str, *arguments: object) -> Path:
    name = "-".join([script, *map(str, arguments)]) + ".csv"
    if not (INPUTS / name).exists():
        maker = peer(script, *arguments)
        maker.once()
        write(name, maker.output)
    return INPUTS / name


def scenario_for(trace: Path, sites: int, cores: int) -> Path:
    """The federation that the peers' drivers model."""
    return write(
        trace.stem + ".yaml",
        f"""\
sites:
  - name: site
    count: {sites}
    coresPerProcessor: {cores}
    power: {{site: {{idleWatts: 100}}, core: {{usedWatts: 10}}}}
workload:
  - trace: {trace.name}
""",
    )
