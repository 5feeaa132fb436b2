"""SQL that is written once must do what the ORM would."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from common import prepared_sql
from common.compiled_query import fetch
from common.postgresql.statistics import analyze_doubled_tables
from games.models import Event, Match, Seat, Status
from games.services import match_store


def stored(row):
    return row and {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_match_is_read_as_the_orm_reads_it(club, ana, ben):
    match_id = club.match(ana, ben, clock={})["id"]
    quick, usual = match_store.load(match_id), match_store.matches_with_seats().get(pk=match_id)
    assert stored(quick) == stored(usual)
    for found, expected in zip(quick.seating, usual.seating, strict=True):
        assert stored(found) == stored(expected)
        assert (stored(found.player), found.partner) == (stored(expected.player), None)
    with pytest.raises(Match.DoesNotExist):
        match_store.load(match_id + 1)


def test_arguments_fill_their_own_blanks(club, ana, ben):
    @prepared_sql.Prepared
    def made_since(length, since):
        recent = Match.objects.filter(created_at__gte=since, status=Status.PLAYING, length=length)
        return recent.values_list("id", "created_at")

    club.match(ana, ben, length=3)
    wanted = Match.objects.get(pk=club.match(ana, ben, length=7)["id"])
    assert made_since(7, wanted.created_at) == [(wanted.pk, wanted.created_at)]
    assert made_since(7, wanted.created_at + timedelta(microseconds=1)) == []


def test_an_update_changes_only_the_row_that_is_as_expected(club, ana, ben):
    match = Match.objects.get(pk=club.match(ana, ben)["id"])
    changes = {"score": [1, 2], "state": None, "paused_at": timezone.now(), "to_act": match.to_act}
    assert prepared_sql.update(Match, changes, id=match.pk, version=match.version + 1) == 0
    assert prepared_sql.update(Match, changes, id=match.pk, version=match.version) == 1
    assert Match.objects.filter(state__isnull=True, score=[1, 2], paused_at=changes["paused_at"])


def test_inserted_text_stays_text(club, ana, ben):
    match_id = club.match(ana, ben)["id"]
    text = "'); DROP TABLE games_event; -- %s é"
    row = {"match": match_id, "kind": "note", "action": text, "sent": "", "at": timezone.now()}
    prepared_sql.insert(Event, [row | {"version": 98}, row | {"version": 99}])
    assert Event.objects.get(version=99).action == text


def test_many_rows_are_fetched_as_the_orm_fetches_them(club, ana, ben):
    club.result(ana, ben)
    club.match(ana, ben, clock={})
    seats = Seat.objects.select_related("match", "partner").defer("match__state").order_by("id")
    for found, expected in zip(fetch(seats), seats, strict=True):
        assert (stored(found), found.partner) == (stored(expected), None)
        assert stored(found.match) == stored(expected.match)
    values = seats.values_list("ready", "match__score", "match__created_at", "played_on")
    assert fetch(values) == list(values)
    assert fetch(seats.filter(id__in=[])) == []


def test_rows_are_inserted_only_if_the_update_finds_its_row(club, ana, ben):
    match = Match.objects.get(pk=club.match(ana, ben)["id"])
    row = {"match": match.pk, "kind": "note", "action": "%s é", "seat": None, "sent": ""}
    row |= {"data": {"a": [1]}, "at": timezone.now()}
    rows = [row | {"version": 98}, row | {"version": 99}]
    for version, is_found in ((match.version + 1, False), (match.version, True)):
        where = {"id": match.pk, "version": version}
        assert prepared_sql.update_and_insert(Match, {"table": 4}, where, Event, rows) == is_found
        assert Match.objects.filter(table=4).exists() == is_found
        added = Event.objects.filter(version__gte=98).order_by("version").values(*rows[0])
        assert list(added) == (rows if is_found else [])


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite is never analysed")
@pytest.mark.django_db(transaction=True)
def test_a_table_is_analysed_once_it_has_doubled():
    with connection.cursor() as cursor:

        def rows_known_after_adding(rows):
            cursor.execute("INSERT INTO growing SELECT generate_series(1, %s)", [rows])
            cursor.execute("SELECT pg_stat_force_next_flush()")
            analyze_doubled_tables()
            cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'growing'")
            return cursor.fetchone()[0]

        cursor.execute("CREATE TABLE growing (number int)")
        try:
            assert [rows_known_after_adding(rows) for rows in (200, 150, 150)] == [200, 200, 500]
        finally:
            cursor.execute("DROP TABLE growing")


def test_a_move_makes_at_most_four_queries(hours, club, ana, ben, django_assert_num_queries):
    match = club.match(ana, ben)
    match = club.on_turn(match).act(match, match["actions"][0]).ok()
    savepoints = 2
    with django_assert_num_queries(3 if connection.vendor == "postgresql" else 4 + savepoints):
        club.on_turn(match).act(match, match["actions"][0]).ok()
