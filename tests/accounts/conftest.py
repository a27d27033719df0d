from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def _one_window(monkeypatch):
    """Rate limits count in windows of real time, and no test should straddle two."""
    monkeypatch.setattr("core.web.limits.time", SimpleNamespace(time=lambda: 10))
