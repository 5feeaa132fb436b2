import pytest

from games.services import last_seen, presence


@pytest.fixture(autouse=True)
def nobody_seen_in_earlier_tests():
    last_seen._seen_by_this_process.clear()
    presence._stored.clear()
