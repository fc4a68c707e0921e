"""Builds the simulator's jars with Maven, and puts them into the package."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

HERE = Path(__file__).resolve().parent
BRIDGE = HERE.parent / "libs/bridge"


class BuildWithJars(build_py):
    def run(self) -> None:
        maven = shutil.which("mvn")
        if not BRIDGE.is_dir():
            raise SystemExit("isobar: build the package in a whole clone, which has the Java sources.")
        if maven is None:
            raise SystemExit("isobar: cannot find mvn. Building needs Maven 3.8.7 or later; a wheel needs only Java.")
        package = (HERE / "src" if self.editable_mode else Path(self.build_lib)) / "isobar"
        # What an earlier build left there would otherwise be packed too.
        for stale in (BRIDGE / "target/lib", package / "jars" if self.editable_mode else package):
            shutil.rmtree(stale, ignore_errors=True)
        options = ["-B", "-q", "-Dquick", "-Dmaven.test.skip=true", "-pl", "libs/bridge", "-am"]
        subprocess.run([maven, *options, "package"], cwd=HERE.parent, check=True)
        super().run()
        shutil.copytree(BRIDGE / "target/lib", package / "jars")
        shutil.copy(BRIDGE / "target/isobar-bridge.jar", package / "jars")
        shutil.copy(HERE.parent / "LICENSE", package / "jars")


setup(cmdclass={"build_py": BuildWithJars})
