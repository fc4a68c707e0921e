import io
from collections.abc import Collection

import pandas as pd


def read_frame(csv: bytes, text_columns: Collection[str]) -> pd.DataFrame:
    """Reads one of Isobar's CSV files. Text stays text, also a site named NA or a job named 007."""
    frame = pd.read_csv(
        io.BytesIO(csv),
        dtype=dict.fromkeys(text_columns, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
    )
    for name in text_columns:
        # The files guard text that a spreadsheet would take for a formula.
        frame[name] = frame[name].str.replace(r"^'([=+\-@\t\r])", r"\1", regex=True)
    return frame
