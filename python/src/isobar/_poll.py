import select
import sys
from time import perf_counter

_LIMIT_SECONDS = 100e-6
_MOST_SKIPPED = 1024


class BriefPoll:
    """Polls briefly for a reply before a blocking read. dev.isobar.bridge.BriefPoll does the same, and says why."""

    def __init__(self, descriptor: int) -> None:
        self._back_off = 0
        self._to_skip = 0
        # Windows cannot poll a pipe in this way.
        self._poll = None
        if sys.platform != "win32":
            poller = select.poll()
            poller.register(descriptor, select.POLLIN)
            self._poll = poller.poll

    def await_input(self) -> None:
        if self._to_skip or self._poll is None:
            self._to_skip -= 1
            return
        deadline = perf_counter() + _LIMIT_SECONDS
        while not self._poll(0) and perf_counter() < deadline:
            pass
        # A late reply is a miss too: each poll lets another Python thread run, for milliseconds.
        if perf_counter() >= deadline:
            self._to_skip = self._back_off = min(2 * self._back_off + 1, _MOST_SKIPPED)
        elif self._back_off:
            self._back_off -= 1
