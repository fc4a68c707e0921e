"""Serves an agent to the `remote` policy."""

import itertools
import json
import logging
import operator
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self, SupportsIndex

import numpy as np

from isobar._errors import BadInputError
from isobar.gym._env import Mask, Observation, PlacementEnv, PlacementVectorEnv

Agent = Callable[[Observation, Mask], SupportsIndex]

_MAX_REQUEST_BYTES = 16 << 20
logger = logging.getLogger("isobar")


class AgentServer:
    """Answers on threads of its own until it is closed. It calls the agent from one thread at a time."""

    def __init__(self, agent: Agent, columns: list[str], put_off: str, host: str, port: int) -> None:
        self._agent = agent
        self._columns = columns
        self._lock = threading.Lock()
        self._http = _HttpServer((host, port), self._answer)
        self.url = f"http://{host}:{self._http.server_port}/"
        self.policy: dict[str, Any] = {"name": "remote", "url": self.url, "agent": True, "putOff": put_off}
        """For `simulate`, or a scenario's `policy`."""
        self.spec = f"remote:url={self.url}:agent=true:putOff={put_off}"
        """The same for `compare`."""
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self._http.closed = True
        self._http.shutdown()
        self._http.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self, body: bytes) -> dict[str, Any]:
        try:
            request = json.loads(body)
            self._check(request.get("columns"))
            observation, mask = np.array(request["observation"], np.float32), np.array(request["mask"], np.bool_)
            with self._lock:
                return {"action": operator.index(self._agent(observation, mask))}
        except Exception as error:
            logger.exception("the agent gave no action")
            return {"error": f"{type(error).__name__}: {error}"}

    def _check(self, columns: list[str] | None) -> None:
        if columns is None:
            raise BadInputError("this endpoint is an agent: give remote the parameter agent=true")
        if columns != self._columns:
            sent, known = next(pair for pair in itertools.zip_longest(columns, self._columns) if pair[0] != pair[1])
            raise BadInputError(f"this federation has the column {sent} where the agent's environment has {known}")


class _HttpServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, address: tuple[str, int], answer: Callable[[bytes], dict[str, Any]]) -> None:
        super().__init__(address, _Handler)
        self.answer = answer
        self.closed = False


class _Handler(BaseHTTPRequestHandler):
    server: _HttpServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1
    timeout = 60

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.server.closed:
            # A connection that was kept alive outlasts the listening socket.
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
        elif not length.isdecimal() or int(length) > _MAX_REQUEST_BYTES:
            self.send_error(HTTPStatus.BAD_REQUEST, "needs a Content-Length of at most 16 MiB")
        else:
            body = json.dumps(self.server.answer(self.rfile.read(int(length)))).encode()
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_: Any, **__: Any) -> None:
        """Prints nothing, where the base class prints each request."""


def serve(
    agent: Agent, env: PlacementEnv | PlacementVectorEnv, *, host: str = "127.0.0.1", port: int = 0
) -> AgentServer:
    """Makes `agent(observation, mask)` a policy, with the observation and the actions that it has in `env`.

    Port 0 takes any free one.
    """
    inner: Any = env.unwrapped
    return AgentServer(agent, inner.columns, inner.put_off, host, port)
