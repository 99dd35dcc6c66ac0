import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the tests out of the user's cache and state."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ONTOENRICH_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("ONTOENRICH_STATE", str(tmp_path_factory.mktemp("state")))
        yield
