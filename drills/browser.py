"""A headless Chromium with one page, driven over its DevTools pipe."""

import json
import subprocess
from typing import Any

from rig import Rig, kill


class Browser:
    def __init__(self, rig: Rig, url: str) -> None:
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        options += ["--remote-debugging-pipe", f"--user-data-dir={rig.folder / 'chromium'}"]
        # Chromium reads commands from descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *options]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        rig.callback(kill, self.process)
        self.session: dict[str, str] = {}
        target = self.send("Target.createTarget", url=url)
        self.session = self.send("Target.attachToTarget", **target, flatten=True)

    def send(self, method: str, **parameters: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        request = {"id": 1, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            text = bytearray()
            while (byte := self.process.stdout.read(1)) != b"\0":
                if not byte:
                    raise RuntimeError("Chromium has exited")
                text += byte
            if "id" in (answer := json.loads(text)):
                return answer["result"]

    def texts(self, selector: str) -> list[str]:
        script = f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.textContent)"
        return list(self.send("Runtime.evaluate", expression=script, returnByValue=True)["result"]["value"])
