"""A federation with each service in a JVM of its own."""

import secrets
import subprocess
from collections.abc import Sequence

from postgres import Postgres
from rig import JAR, JAVA_BIN, SITES, Api, Rig, free_port, wait_for

ROLES = ("broker", "balancer", "node")


class Processes:
    """The services' processes, with names such as `node-a` and `broker-0`."""

    def __init__(self, rig: Rig, on_postgres: bool = False, sites: Sequence[str] = SITES, **settings: str) -> None:
        self.rig = rig
        self.brokers = {f"broker-{index}": free_port() for index in range(2 if on_postgres else 1)}
        self.settings = (
            {"ISOBAR_SCENARIO": str(rig.scenario(servers=4))}
            | settings
            | (Postgres(rig).settings if on_postgres else {})
            | {
                "ISOBAR_SECRET": secrets.token_hex(16),
                "ISOBAR_BROKER_URL": ",".join(f"http://127.0.0.1:{port}" for port in self.brokers.values()),
            }
        )
        self.running: dict[str, subprocess.Popen[bytes]] = {}
        for name in [f"{role}-{site}" for role in ROLES[1:] for site in sites] + list(self.brokers):
            self.start(name)

    def start(self, name: str) -> None:
        role, site = name.split("-")
        main = f"dev.isobar.{role}.{role.capitalize()}Application"
        # These JVMs are many and short-lived, and a killed one leaves its temporary files behind.
        options = ["-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", f"-Djava.io.tmpdir={self.rig.folder}"]
        own = {"ISOBAR_SITE": site, "ISOBAR_PORT": str(self.brokers.get(name, 0))}
        command = [f"{JAVA_BIN}java", *options, "-cp", str(JAR), main]
        self.running[name] = self.rig.spawn(name, command, **self.settings, **own)

    def active(self) -> str:
        healthy: list[str] = []

        # The answer is kept, since a busy broker may miss the next check's timeout.
        def found() -> bool:
            healthy.extend(name for name, port in self.brokers.items() if Api(port, timeout=1).healthy())
            return bool(healthy)

        wait_for("an active broker", found)
        return healthy[0]

    def api(self) -> Api:
        return Api(self.brokers[self.active()])

    def settle(self) -> None:
        for port in self.brokers.values():
            wait_for("a broker", Api(port).alive)
        wait_for("all sites", lambda: self.api().all_in_service())
