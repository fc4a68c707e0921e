from typing import Any

import pytest


@pytest.fixture
def scenario() -> dict[str, Any]:
    """Two busy sites with all rates stated, calls, and batch jobs with deadlines."""
    exponential = {"distribution": "exponential", "mean": "5m"}
    return {
        "name": "pair",
        "sites": [
            {"name": "eu", "coresPerProcessor": 2, "carbon": [400, 100, 250], "electricityPrice": 0.2},
            {"name": "us", "coresPerProcessor": 4, "carbon": 300, "electricityPrice": [0.1, 0.3]},
        ],
        "network": {"delay": "40ms"},
        "workload": [
            {"generate": {"count": 100, "ratePerSecond": 0.015, "deadline": "30m", "duration": exponential}},
            {"generate": {"kind": "voip", "count": 50, "ratePerSecond": 0.008, "cores": 0.5, "duration": exponential}},
        ],
    }
