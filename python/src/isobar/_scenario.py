"""A scenario and the changes to it, in the form that the JVM takes."""

import datetime
import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_object_dtype

from isobar._errors import BadInputError

FilePath = str | os.PathLike[str]
Scenario = FilePath | Mapping[str, Any]
Settings = Mapping[str, Any]


class ScenarioRequest:
    """Keeps the files that stand for data frames for as long as it lives."""

    def __init__(self, scenario: Scenario, settings: Iterable[tuple[str, Any]], plugins: Iterable[FilePath]) -> None:
        self._folder: Path | None = None
        self._frames = 0
        # Paths are absolute, since the JVM does not follow os.chdir.
        self.fields: dict[str, Any] = {
            "path": os.getcwd() if isinstance(scenario, Mapping) else os.path.abspath(scenario),
            "text": self._json(scenario) if isinstance(scenario, Mapping) else None,
            "settings": [{"path": path, "value": self.yaml(value)} for path, value in settings],
            "plugins": [os.path.abspath(jar) for jar in listed(plugins)],
        }

    def yaml(self, value: object) -> str:
        """Text is YAML already, as it is for --set."""
        return value if isinstance(value, str) else self._json(value)

    def _json(self, value: object) -> str:
        return json.dumps(value, default=self._plain, ensure_ascii=False)

    def _plain(self, value: object) -> object:
        if isinstance(value, pd.DataFrame):
            return str(self._write(value))
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, np.ndarray | np.generic | pd.Series):
            return value.tolist()
        if isinstance(value, range):
            return list(value)
        if isinstance(value, os.PathLike):
            return os.path.abspath(value)
        if isinstance(value, datetime.timedelta):
            return value.total_seconds()
        if isinstance(value, datetime.date):
            return value.isoformat()
        raise BadInputError(f"a scenario cannot hold a {type(value).__name__}")

    def _write(self, frame: pd.DataFrame) -> Path:
        if self._folder is None:
            self._folder = Path(tempfile.mkdtemp(prefix="isobar-"))
            weakref.finalize(self, _remove, self._folder, os.getpid())
        self._frames += 1
        file = self._folder / f"frame-{self._frames}.csv"
        index_is_data = any(name is not None and name not in frame.columns for name in frame.index.names)
        table = frame.reset_index() if index_is_data else frame.copy(deep=False)
        for name in table.columns[table.dtypes.map(is_object_dtype)]:
            table[name] = table[name].map(_cell)
        # A missing value turns whole numbers into floats, and a site or an id named 1 into 1.0.
        for name in table.select_dtypes("float").columns:
            table[name] = table[name].convert_dtypes()
        for name in table.select_dtypes("timedelta").columns:
            table[name] = table[name].dt.total_seconds()
        table.to_csv(file, index=False)
        return file


def _cell(value: object) -> object:
    """A list, a dict or a length of time, as a trace's cell has it."""
    if isinstance(value, Mapping):
        return " ".join(f"{key}:{number}" for key, number in value.items())
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        return " ".join(sorted(map(str, value)))
    return value.total_seconds() if isinstance(value, datetime.timedelta) else value


def _remove(folder: Path, owner: int) -> None:
    # A forked child has a copy of this object, but the parent still needs the files.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def listed(values: Any) -> list[Any]:
    """One text or path stands for a list of it."""
    return [values] if isinstance(values, str | os.PathLike) else list(values)


def pairs(settings: Settings | None) -> list[tuple[str, Any]]:
    if not isinstance(settings, Mapping | None):
        raise BadInputError(f'set must be a dict, such as {{"sites.eu.servers": 8}}, not {settings!r}')
    return list((settings or {}).items())


def given(**settings: object) -> list[tuple[str, object]]:
    return [(path, value) for path, value in settings.items() if value is not None]


def time_text(time: str | float | datetime.timedelta | None) -> str | None:
    if isinstance(time, datetime.timedelta):
        return str(time.total_seconds())
    return None if time is None else str(time)
