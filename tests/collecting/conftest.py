from types import SimpleNamespace

import pytest

from ontoenrich.collecting import client
from services import stand_in_services


@pytest.fixture
def server(monkeypatch):
    with stand_in_services() as stand_in:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.delenv("ONTOENRICH_CONTACT", raising=False)
        monkeypatch.setattr(
            client, "time", SimpleNamespace(sleep=stand_in.sleep, monotonic=lambda: stand_in.now)
        )
        yield stand_in
