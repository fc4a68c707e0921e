"""A PostgreSQL cluster for one drill, from the programs of Debian's package."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from rig import Rig, free_port


class Postgres:
    def __init__(self, rig: Rig, kept_in: Path | None = None) -> None:
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        if not found:
            raise SystemExit("this drill needs PostgreSQL: apt-get install postgresql")
        self.programs = found[-1]
        self.folder = kept_in or Path(tempfile.mkdtemp(prefix="isobar-postgres-"))
        self.folder.mkdir(parents=True, exist_ok=True)
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        if not kept_in:
            rig.callback(shutil.rmtree, self.folder)
        self.port = free_port()
        self.settings = {
            "ISOBAR_DATABASE_URL": f"jdbc:postgresql://127.0.0.1:{self.port}/postgres",
            "ISOBAR_DATABASE_USER": "isobar",
        }
        if not (self.folder / "data").exists():
            self.run("initdb", "--no-sync", "--auth=trust", "--encoding=UTF8", "--username=isobar")
        rig.callback(self.crash, check=False)
        self.start()

    def start(self) -> None:
        self.run("pg_ctl", "start", "--log=log", "-o", f"-p {self.port} -h 127.0.0.1 -k {self.folder}")

    def crash(self, check: bool = True) -> None:
        self.run("pg_ctl", "stop", "--mode=immediate", check=check)

    def run(self, program: str, *arguments: str, check: bool = True) -> None:
        command = [str(self.programs / program), "-D", "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=check, capture_output=True)
