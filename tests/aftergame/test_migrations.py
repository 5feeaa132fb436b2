import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction

from games.models import Event, Match


def test_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


@pytest.mark.parametrize(
    "broken", [{"to_act": None}, {"status": "finished", "to_act": None}, {"length": 0}]
)
def test_the_database_refuses_an_impossible_match(club, ana, ben, broken):
    club.match(ana, ben)
    with pytest.raises(IntegrityError), transaction.atomic():
        Match.objects.update(**broken)


def test_the_database_refuses_a_second_event_at_one_version(club, ana, ben):
    match = club.match(ana, ben)
    with pytest.raises(IntegrityError), transaction.atomic():
        Event.objects.create(match_id=match["id"], version=1, kind="chance", action="dice 6-6")
