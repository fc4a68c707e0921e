"""The scenarios of benchmarks/growth."""

import random
from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from measuring import write

MINUTE = "{distribution: exponential, mean: 60s}"
FOUR_SITES = """\
sites:
  - {name: a, servers: 4, features: [licence], price: 2, carbon: [500, 400, 100, 300]}
  - {name: b, servers: 4, features: [licence], price: 1, carbon: [200, 450, 350, 150], queue: easy}
  - {name: c, count: 2, servers: 4, price: 1, carbon: 300}
network: {delay: 20ms}
"""
SLOW_LINKS = FOUR_SITES.replace("20ms", "20ms, bandwidth: 1")


def queue(name: str, jobs: int, fields: str, sites: str = FOUR_SITES) -> Path:
    """Four sites of 32 cores, which get 50 times the work that they can do."""
    generate = f"{{count: {jobs}, ratePerSecond: 100, duration: {MINUTE}, {fields}}}"
    return write(f"queue-{name}-{jobs}.yaml", f"{sites}workload: [{{generate: {generate}}}]\n")


def dependent(jobs: int) -> Path:
    """One workflow, in which half the jobs are after two earlier ones."""
    chance = random.Random(1)
    rows = ["id,arrival,duration,after"]
    for job in range(jobs):
        after = " ".join(f"j{earlier}" for earlier in chance.sample(range(job), 2)) if job > 2 and job % 2 else ""
        rows.append(f"j{job},0,{1 + chance.expovariate(1 / 60):.3f},{after}")
    trace = write(f"queue-dependent-{jobs}.csv", "\n".join(rows) + "\n")
    return write(trace.stem + ".yaml", f"{FOUR_SITES}workload: [{{trace: {trace.name}}}]\n")


QUEUES: dict[str, Callable[[int], Path]] = {
    "plain": lambda jobs: queue("plain", jobs, "origin: a, cores: {distribution: uniform, min: 1, max: 4}"),
    "pinned": lambda jobs: queue("pinned", jobs, "origin: a, pinned: true"),
    "constrained": lambda jobs: queue("constrained", jobs, "origin: a, requires: [licence]"),
    "deferred": lambda jobs: queue("deferred", jobs, "origin: random, deadline: 2d"),
    "drained": lambda jobs: queue("drained", jobs, "origin: a", FOUR_SITES + "faults: [{at: 9s, drain: b, for: 1m}]\n"),
    "dependent": dependent,
    "talking": lambda jobs: queue("talking", jobs, f"origin: random, talk: {{pairs: {jobs}, messagesPerSecond: 1}}"),
    "with data": lambda jobs: queue("data", jobs, "origin: a, data: 100000", SLOW_LINKS),
    # One job's data moves in less time than the queue takes, but that of many does not.
    "some data": lambda jobs: queue("some-data", jobs, "origin: a, data: 1000, memory: 1000", SLOW_LINKS),
}


def equal_sites(sites: int, jobs: int, faults: str = "[]", load: float = 0.9) -> Path:
    """Batch jobs on sites of 16 cores."""
    return write(
        f"equal-{sites}-{jobs}-{load}-{crc32(faults.encode()):x}.yaml",
        f"""\
name: equal
sites: [{{name: s, count: {sites}, servers: 2, carbon: 300}}]
network: {{delay: 20ms}}
workload: [{{generate: {{count: {jobs}, ratePerSecond: {load * sites * 16 / 60}, duration: {MINUTE}}}}}]
faults: {faults}
""",
    )


def unequal_sites(sites: int, jobs: int) -> Path:
    """As many calls as batch jobs, at a load of about 0.5, on sites that differ in size, speed and price."""
    each = f"count: {jobs // 2}, ratePerSecond: {sites / 7}, origin: random, duration: {MINUTE}"
    return write(
        f"unequal-{sites}-{jobs}.yaml",
        f"""\
sites:
  - name: s
    count: {sites}
    servers: {{distribution: uniform, min: 1, max: 4}}
    speed: {{distribution: uniform, min: 0.7, max: 1.5}}
    price: {{distribution: uniform, min: 1, max: 3}}
network: {{delay: 20ms}}
workload:
  - generate: {{{each}}}
  - generate: {{{each}, kind: voip, cores: 0.25}}
""",
    )


def year(faults: str = "[]") -> Path:
    """30,000 wide jobs over a year, as in a cluster's log."""
    return write(
        f"year-{crc32(faults.encode()):x}.yaml",
        f"""\
sites: [{{name: s, count: 4, coresPerProcessor: 100, queue: easy}}]
network: {{delay: 20ms}}
workload:
  - generate:
      until: 365d
      ratePerSecond: 0.001
      cores: {{distribution: uniform, min: 1, max: 64}}
      duration: {{distribution: lognormal, mean: 2h}}
faults: {faults}
""",
    )
