"""The child JVM, and the frames that are exchanged with it."""

import atexit
import contextlib
import io
import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import threading
from enum import IntEnum
from pathlib import Path
from typing import Any, cast

from isobar._errors import BadInputError, IsobarError
from isobar._poll import BriefPoll

_HEADER = struct.Struct("<ii")
_BAD_INPUT = 1
_JVM_OPTIONS = (
    # Standard output carries the frames, so the JVM's own messages must go elsewhere.
    "-Xlog:disable",
    "-Xlog:all=error:stderr",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    # Most calls are short, so code that is compiled sooner beats code that is compiled better.
    "-XX:FreqInlineSize=70",
    "-XX:InlineSmallCode=1000",
)


class Operation(IntEnum):
    """As in dev.isobar.bridge.Requests."""

    SIMULATE = 0
    COMPARE = 1
    OPEN = 2
    RESET = 3
    STEP = 4
    RESULT = 5
    CLOSE = 6


class Jvm:
    """One child process. Threads may share it, and take turns."""

    def __init__(self) -> None:
        # In a session of its own, the child does not get the terminal's Ctrl-C.
        self._process = subprocess.Popen(
            _command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(io.FileIO, self._process.stdin)
        self._replies = cast(io.FileIO, self._process.stdout)
        self._poll = BriefPoll(self._replies.fileno())
        self._buffer = bytearray(1 << 16)
        self._lock = threading.Lock()
        self.usable = True

    @property
    def pid(self) -> int:
        return self._process.pid

    def alive(self) -> bool:
        return self.usable and self._process.poll() is None

    def exchange(self, operation: int, body: bytes) -> bytearray:
        """Sends a request, and returns the body of its reply."""
        with self._lock:
            if not self.usable:
                raise IsobarError("the JVM has ended, and its episodes with it. The next call or reset() starts one.")
            try:
                request = _HEADER.pack(len(body), operation) + body
                sent = self._requests.write(request)
                while sent < len(request):
                    sent += self._requests.write(request[sent:])
                status, reply = self._receive()
            except (BrokenPipeError, EOFError):
                self.kill()
                raise IsobarError(
                    f"the JVM died with status {self._process.returncode}; standard error may give the cause. "
                    "Isobar needs Java 17 or later, and JAVA_OPTS=-Xmx8g gives it more memory."
                ) from None
            except BaseException:
                # As after Ctrl-C. Ending the JVM stops its work, and leaves no reply for the next request to read.
                self.kill()
                raise
        if status:
            raise (BadInputError if status == _BAD_INPUT else IsobarError)(reply.decode())
        return reply

    def ask(self, operation: Operation, request: object, prefix: bytes = b"") -> dict[str, Any]:
        """An exchange of JSON."""
        answer: dict[str, Any] = json.loads(self.exchange(operation, prefix + json.dumps(request).encode()))
        return answer

    def kill(self) -> None:
        self.usable = False
        if self._process.returncode is None and sys.platform != "win32":
            # The whole group, since `java` may be a script that starts the real one.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._close_pipes()

    def disown(self) -> None:
        """In a forked child: leaves the JVM to the parent, whose end alone must close the pipes."""
        self.usable = False
        self._lock = threading.Lock()
        self._process.returncode = 0
        self._close_pipes()

    def _close_pipes(self) -> None:
        self._requests.close()
        self._replies.close()

    def _receive(self) -> tuple[int, bytearray]:
        self._poll.await_input()
        filled = self._fill(self._buffer, self._replies.readinto(self._buffer), _HEADER.size)
        length, status = _HEADER.unpack_from(self._buffer)
        reply = self._buffer[_HEADER.size : filled]
        if (received := len(reply)) < length:
            reply.extend(bytes(length - received))
            self._fill(reply, received, length)
        return status, reply

    def _fill(self, buffer: bytearray, filled: int, least: int) -> int:
        while filled < least:
            count = self._replies.readinto(memoryview(buffer)[filled:])
            if not count:
                raise EOFError
            filled += count
        return filled


def _command() -> list[str]:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    if java is None:
        raise IsobarError("cannot find java. Install Java 17 or later, or point JAVA_HOME at it.")
    jars = Path(__file__).parent / "jars"
    if not jars.is_dir():
        raise IsobarError(f"{jars} is missing. Install the package with pip, which builds the jars.")
    options = os.environ.get("JAVA_OPTS", "").split()
    # The serial collector is the fastest for the simulator, but the JVM refuses to be given two.
    given = [*options, *os.environ.get("JAVA_TOOL_OPTIONS", "").split()]
    if not any(option.startswith("-XX:+Use") and option.endswith("GC") for option in given):
        options.append("-XX:+UseSerialGC")
    return [java, *_JVM_OPTIONS, *options, "-cp", str(jars / "*"), "dev.isobar.bridge.Bridge"]


class _Shared:
    """The JVM of this process."""

    def __init__(self) -> None:
        self._jvm: Jvm | None = None
        self._lock = threading.Lock()

    def get(self) -> Jvm:
        with self._lock:
            if self._jvm is None or not self._jvm.alive():
                self.stop()
                self._jvm = Jvm()
            return self._jvm

    def stop(self) -> None:
        if self._jvm is not None:
            self._jvm.kill()

    def forked(self) -> None:
        if self._jvm is not None:
            self._jvm.disown()
        self._jvm = None
        self._lock = threading.Lock()


shared = _Shared()
atexit.register(shared.stop)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=shared.forked)
