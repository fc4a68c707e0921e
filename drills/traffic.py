"""Steady traffic that records acknowledgements and end events, to compare with the broker's ledger."""

import http.client
import itertools
import json
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from rig import END_STATES, Api, Rig, wait_for


class Traffic:
    """Submits jobs one by one, and reads the event stream, through whichever broker answers."""

    def __init__(self, ports: list[int], per_second: float, seed: int) -> None:
        self.ports = ports
        self.pause = 1 / per_second
        self.random = random.Random(seed)
        self.acknowledged: set[str] = set()
        self.statuses: Counter[int] = Counter()
        self.ends: dict[str, list[str]] = {}
        self.events_after_end = 0
        self.gaps = 0
        self.submitting = True
        self.submitter = start(self.submit)
        start(self.listen)

    def submit(self) -> None:
        brokers = itertools.cycle([Api(port, timeout=3) for port in self.ports])
        api = next(brokers)
        for number in itertools.count():
            if not self.submitting:
                return
            kind = self.random.choice(["batch", "voip"])
            job = {"id": f"job-{number}", "kind": kind, "duration": self.random.expovariate(1 / 2)}
            status = api.call("POST", "/jobs", job).status
            self.statuses[status] += 1
            if status == 202:
                self.acknowledged.add(f"job-{number}")
            else:
                api = next(brokers)
            time.sleep(self.pause)

    def listen(self) -> None:
        last_id = "0"
        for port in itertools.cycle(self.ports):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=5)
            try:
                connection.request("GET", "/api/v1/events", headers={"Last-Event-ID": last_id})
                response = connection.getresponse()
                fields: dict[str, str] = {}
                while response.status == 200 and (line := response.readline().decode()):
                    if line != "\n":
                        name, _, value = line.partition(":")
                        fields[name] = value.strip()
                        continue
                    last_id = fields.get("id", last_id)
                    if fields.get("event") == "gap":
                        self.gaps += 1
                    elif "data" in fields:
                        self.hear(json.loads(fields["data"]))
                    fields = {}
            except (OSError, http.client.HTTPException):
                pass  # The drills kill brokers, so try the next one.
            connection.close()
            time.sleep(0.2)

    def hear(self, event: dict[str, Any]) -> None:
        self.events_after_end += event["job"] in self.ends
        if event["state"] in END_STATES:
            self.ends.setdefault(event["job"], []).append(event["state"])

    def audit(self, rig: Rig, api: Api) -> None:
        """Stops submitting, waits for all jobs to end, and checks that none was lost or ended twice."""
        self.submitting = False
        self.submitter.join()
        wait_for("the federation to drain", api.drained)
        states = {job["id"]: job["state"] for job in api.jobs()}
        wait_for("the event stream to catch up", lambda: self.gaps > 0 or len(self.ends) >= len(states), 30)
        lost = len(self.acknowledged - states.keys())
        rig.check(lost == 0 < len(self.acknowledged), f"{len(self.acknowledged)} jobs acknowledged, {lost} lost")
        wrong = sum(self.ends.get(job) != [state] for job, state in states.items())
        rig.check(
            wrong == self.events_after_end == self.gaps == 0,
            f"{wrong} jobs without exactly one end event that matches their state;"
            f" {self.events_after_end} events after an end; {self.gaps} gaps in the stream",
        )
        listed = Counter(states.values())
        totals = api.get("/summary")["jobs"]
        rig.check(all(totals[state] == listed[state] for state in END_STATES), f"/summary agrees: {dict(listed)}")
        rig.check(self.statuses[500] == 0, f"answers by status, with 0 for none: {dict(self.statuses)}")


def start(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
