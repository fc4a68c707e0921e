#!/usr/bin/env python3
"""An endpoint for Isobar's `remote` policy: policy.py [PORT]. Change `choose` to make it yours."""

from __future__ import annotations

import contextlib
import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


def choose(job: Json, sites: dict[str, Json]) -> str:
    """The nearest site with room for the job, or else the least loaded."""
    eligible = [sites[name] for name in job["eligible"]]
    with_room = [site for site in eligible if site["demand"] + job["cores"] <= site["cores"]]
    if with_room:
        best = min(with_room, key=lambda site: (site["delay"], site["name"] != job["home"]))
    else:
        best = min(eligible, key=lambda site: site["demand"] / site["cores"])
    return str(best["name"])


def answer(question: Json) -> Json:
    sites = {site["name"]: site for site in question["sites"]}
    placements = []
    for job in question["jobs"]:
        name = choose(job, sites)
        sites[name]["demand"] += job["cores"]
        placements.append(name)
    return {"placements": placements, "note": "the nearest site with room"}


class Handler(BaseHTTPRequestHandler):
    # Keep the connection alive, and avoid Nagle's 40 ms delay between the headers and the body.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(answer(question)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Logs no requests, so that errors are easy to see."""


def main() -> None:
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 9000
    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    print(f"http://127.0.0.1:{server.server_port}/", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
