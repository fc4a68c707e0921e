"""Kamailio and SIPp on loopback: proxies, the sites' media servers, and callers."""

import json
import socket
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rig import ROOT, SITES, Rig, wait_for

FILES = ROOT / "drills/sip"
LOOPBACK = "127.0.0.1"
# Every mark that RFC 3261 allows in a Call-ID. To SIPp, %% is a percent sign and %u the call's number.
CALL_ID = "%u-.!%%*_+`'~()<>:\\\"/[]?{}@"


class Plan(NamedTuple):
    """A call to make. `ending` is bye, vanish (no BYE), or refresh (an UPDATE, the same pause again, a BYE)."""

    millis: int
    ending: str = "bye"
    payload_type: int = 0
    encoding: str = "PCMU/8000"


class Call(NamedTuple):
    """A call as its caller saw it. Its length is from the answer to the BYE, if it sent one."""

    site: str
    invited_at: float
    setup_millis: float
    seconds: float


def free_udp_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def await_listener(name: str, port: int) -> None:
    wait_for(name, lambda: f" 0100007F:{port:04X} " in Path("/proc/net/udp").read_text(), seconds=30)


def sipp(scenario: str, port: int) -> list[str | Path]:
    own = ["-i", LOOPBACK, "-mi", LOOPBACK, "-ci", LOOPBACK, "-p", str(port)]
    return ["sipp", "-sf", FILES / scenario, *own, "-nostdin", "-buff_size", "4000000"]


class Telephony:
    """A media server for each site, and the proxies before them. The first site is the fallback."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.addresses: dict[str, str] = {}
        for site in SITES:
            port = free_udp_port()
            rig.spawn(f"site-{site}", [*sipp("site.xml", port), "-aa", "-key", "site", site])
            await_listener(f"site {site}", port)
            self.addresses[site] = f"sip:{LOOPBACK}:{port}"

    def scenario(self) -> Path:
        """The example's, with the ports of these media servers."""
        text = (ROOT / "examples/kamailio/scenario.yaml").read_text()
        for index, address in enumerate(self.addresses.values()):
            text = text.replace(f'"sip:{LOOPBACK}:{5071 + index}"', json.dumps(address))
        file = self.rig.folder / "kamailio.yaml"
        file.write_text(text)
        return file

    def isobar_proxy(self, broker_port: int, lease: int) -> int:
        return self.proxy(
            ROOT / "examples/kamailio/kamailio.cfg",
            ISOBAR_URL=f"http://{LOOPBACK}:{broker_port}",
            FALLBACK_SITE=self.addresses[SITES[0]],
            CALL_LEASE=str(lease),
        )

    def dispatcher_proxy(self) -> int:
        sites = self.rig.folder / "dispatcher.list"
        sites.write_text("".join(f"1 {address}\n" for address in self.addresses.values()))
        return self.proxy(FILES / "dispatcher.cfg", SITE_LIST=str(sites))

    def proxy(self, config: Path, **texts: str) -> int:
        """Starts Kamailio, and returns its port."""
        port = free_udp_port()
        command: list[str | Path] = ["kamailio", "-DD", "-E", "-T", "-m", "256", "-Y", self.rig.folder, "-f", config]
        for setting in [f"SIP_LISTEN=udp:{LOOPBACK}:{port}"] + [f'{name}="{text}"' for name, text in texts.items()]:
            command += ["-A", setting]
        process = self.rig.spawn(f"kamailio-{port}", command)
        # Its workers outlive a SIGKILL.
        self.rig.callback(process.wait)
        self.rig.callback(process.terminate)
        await_listener("Kamailio", port)
        return port


class Caller:
    """A SIPp that makes these calls at a steady rate. Each Call-ID starts with the caller's name."""

    def __init__(self, rig: Rig, name: str, proxy: int, rate: int, plans: Sequence[Plan]) -> None:
        self.log = rig.folder / f"{name}.calls"
        fields = rig.folder / f"{name}.csv"
        fields.write_text("SEQUENTIAL\n" + "".join(";".join(map(str, plan)) + "\n" for plan in plans))
        self.process: subprocess.Popen[bytes] = rig.spawn(
            name,
            [
                *sipp("caller.xml", free_udp_port()),
                *("-inf", fields, "-cid_str", f"{name}-{CALL_ID}", "-trace_logs", "-log_file", self.log),
                *("-r", str(rate), "-m", str(len(plans)), "-l", str(len(plans)), "-recv_timeout", "40s"),
                f"{LOOPBACK}:{proxy}",
            ],
        )

    def calls(self) -> dict[str, Call]:
        """Waits for the last call, and gives those that went as planned, by Call-ID."""
        self.process.wait()
        calls = {}
        for line in self.log.read_text().splitlines():
            call_id, site, *numbers = line.split()
            invited, answered, *ended = (
                float(numbers[at]) + float(numbers[at + 1]) / 1e6 for at in range(0, len(numbers), 2)
            )
            seconds = ended[0] - answered if ended else 0
            calls[call_id] = Call(site, invited, 1000 * (answered - invited), seconds)
        return calls
