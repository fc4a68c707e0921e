"""What the drills share: Isobar's processes, a client of its API, and pass or fail checks."""

import http.client
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
JAR = ROOT / "cli/target/isobar.jar"
JAVA_BIN = f"{os.environ['JAVA_HOME']}/bin/" if os.environ.get("JAVA_HOME") else ""
SITES = ("a", "b", "c")
END_STATES = ("completed", "cancelled", "rejected", "blocked", "dropped", "failed")
CONSOLE_PATHS = ("/federation", "/sites", "/summary", "/policy", "/jobs?order=newest&limit=12")
NO_ANSWER = 0


class Answer(NamedTuple):
    status: int
    body: Any
    retry_after: str | None = None


class Api:
    """One kept-alive connection to a broker, for one thread."""

    def __init__(self, port: int, timeout: float = 15, host: str = "127.0.0.1", token: str | None = None) -> None:
        self.connection = http.client.HTTPConnection(host, port, timeout=timeout)
        self.headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})

    def call(self, method: str, path: str, body: Any = None) -> Answer:
        path = path if path.startswith("/actuator") else "/api/v1" + path
        data = None if body is None else json.dumps(body).encode()
        try:
            self.connection.request(method, path, data, self.headers)
            response = self.connection.getresponse()
            text = response.read().decode()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            return Answer(NO_ANSWER, None)
        is_json = "json" in response.getheader("Content-Type", "")
        return Answer(response.status, json.loads(text) if is_json else text, response.getheader("Retry-After"))

    def expect(self, status: int, method: str, path: str, body: Any = None) -> Any:
        answer = self.call(method, path, body)
        if answer.status != status:
            raise RuntimeError(f"{method} {path} gave {answer.status}: {answer.body}")
        return answer.body

    def get(self, path: str) -> Any:
        return self.expect(200, "GET", path)

    def alive(self) -> bool:
        return self.call("GET", "/actuator/health/liveness").status == 200

    def healthy(self) -> bool:
        return self.call("GET", "/actuator/health").status == 200

    def all_sites_are(self, *states: str) -> bool:
        answer = self.call("GET", "/sites")
        return answer.status == 200 and all(site["state"] in states for site in answer.body["sites"])

    def all_in_service(self) -> bool:
        return self.all_sites_are("in-service")

    def drained(self) -> bool:
        answer = self.call("GET", "/summary")
        return answer.status == 200 and answer.body["jobs"]["unfinished"] == 0

    def jobs(self, query: str = "") -> Iterator[dict[str, Any]]:
        after = "0"
        while after is not None:
            page = self.get(f"/jobs?limit=1000&after={after}&{query}")
            yield from page["jobs"]
            after = page["next"]

    def metric(self, start: str) -> float:
        """The sum of the Prometheus series whose line begins with `start`."""
        lines = self.get("/actuator/prometheus").splitlines()
        return sum(float(line.rsplit(" ", 1)[1]) for line in lines if line.startswith(start))


class Rig(ExitStack):
    """A scratch folder, the processes that run in it, and the checks that have failed."""

    def __init__(self, build: bool = True) -> None:
        super().__init__()
        if build:
            subprocess.run([ROOT / "isobar", "--version"], check=True, stdout=subprocess.DEVNULL)
        self.folder = Path(tempfile.mkdtemp(prefix="isobar-drill-"))
        self.failed = False

    def __exit__(self, kind: Any, value: Any, trace: Any) -> Literal[False]:
        super().__exit__(kind, value, trace)
        if kind is None and not self.failed:
            shutil.rmtree(self.folder)
            return False
        print(f"The logs are in {self.folder}", file=sys.stderr)
        if kind is None:
            sys.exit(1)
        return False

    def check(self, passed: bool, figure: str) -> None:
        print(f"{'ok  ' if passed else 'FAIL'} {figure}", flush=True)
        self.failed |= not passed

    def scenario(self, servers: int, policy: str = "power-of-two") -> Path:
        """Three equal sites of 16-core servers."""
        sites = [{"name": name, "servers": servers, "coresPerProcessor": 16} for name in SITES]
        file = self.folder / "scenario.json"
        file.write_text(json.dumps({"name": "drill", "sites": sites, "policy": policy}))
        return file

    def spawn(self, name: str, command: Sequence[str | Path], **settings: str) -> subprocess.Popen[bytes]:
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("ISOBAR_")}
        with open(self.folder / f"{name}.log", "ab") as log:
            process = subprocess.Popen(command, env=inherited | settings, stdout=log, stderr=log, cwd=self.folder)
        self.callback(kill, process)
        return process

    def up(self, scenario: Path, port: int, **settings: str) -> subprocess.Popen[bytes]:
        """Starts `isobar up` and waits until its sites have joined."""
        process = self.spawn("up", up_command(scenario, port), **settings)
        api = Api(port)
        wait_for("isobar up", lambda: process.poll() is not None or api.all_sites_are("in-service", "drained"))
        if process.poll() is not None:
            raise RuntimeError(f"isobar up exited with {process.returncode}")
        return process


def up_command(scenario: Path, port: int) -> list[str | Path]:
    return [ROOT / "bin/run-isobar", JAR, "up", scenario, "--port", str(port)]


def kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(what: str, done: Callable[[], bool], seconds: float = 180, pause: float = 0.1) -> float:
    """Polls until `done` is true, and returns the seconds waited."""
    began = time.monotonic()
    while not done():
        if time.monotonic() - began > seconds:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(pause)
    return time.monotonic() - began


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * percent / 100))]


def cpu_seconds(process: subprocess.Popen[bytes] | int) -> float:
    pid = process if isinstance(process, int) else process.pid
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
