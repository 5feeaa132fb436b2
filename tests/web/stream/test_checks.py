"""Streams are checked in batches, and each gets its own answer."""

import asyncio
from types import SimpleNamespace

import pytest

from club.models import Token
from web.stream import checks
from web.stream.subscriptions import Subscription, current_versions


def watching(match_id, token_id=None):
    return Subscription(match_id, None, None, token_id, None)


def test_a_batch_takes_two_queries_and_shuts_out_only_the_revoked(
    club, ana, ben, django_assert_num_queries
):
    tokens = [Token.objects.get(account__player=who.id).pk for who in (ana, ben)]
    ana.post("/auth/sign-out/").ok()
    with django_assert_num_queries(2):
        found = current_versions([watching(7, token) for token in (*tokens, None)] * 10)
    assert found == [None, {7: 0}, {7: 0}] * 10


def test_a_batch_that_fails_fails_only_its_own_streams(monkeypatch):
    def read(watches):
        if watches[0].match_id == 3:
            raise OSError
        return [{watch.match_id: len(watches)} for watch in watches]

    async def answers():
        asking = map(checks.Checks().versions_for, map(watching, range(1, 6)))
        return await asyncio.gather(*asking, return_exceptions=True)

    monkeypatch.setattr(checks, "current_versions", read)
    monkeypatch.setattr(checks, "MAX_BATCH", 2)
    found = [type(each) if isinstance(each, OSError) else each for each in asyncio.run(answers())]
    assert found == [{1: 2}, {2: 2}, OSError, OSError, {5: 1}]


@pytest.mark.parametrize("now", [100.01, 100.1, 100.24])
def test_checks_that_fall_due_within_a_tick_are_made_together_and_never_late(monkeypatch, now):
    monkeypatch.setattr(checks, "time", SimpleNamespace(monotonic=lambda: now))
    assert now + checks.seconds_to_tick(15) == pytest.approx(115)
