import io
import re
from collections.abc import Collection

import pandas as pd

# The files guard text that a spreadsheet would take for a formula.
_GUARDED = r"'([=+\-@\t\r])"


def read_frame(csv: bytes, text_columns: Collection[str]) -> pd.DataFrame:
    """Reads one of Isobar's CSV files. Text stays text, also a site named NA or a job named 007."""
    frame = pd.read_csv(
        io.BytesIO(csv),
        dtype=dict.fromkeys(text_columns, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
    )
    # Few files have any, and searching each cell takes as long as reading the file.
    if re.search(_GUARDED.encode(), csv):
        for name in text_columns:
            frame[name] = frame[name].str.replace(f"^{_GUARDED}", r"\1", regex=True)
    return frame
