"""From one database to the other."""

import json
import math
import tracemalloc

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import connection

from club.models import Player
from operations.backups import file_format, tables
from tests.support.releases import BACKUP
from tournaments.models import Season

AWKWARD_TEXT = "\\N\ttab\r\n\\u0000 'a' \"b\" %s \u2028 🎲 "
AWKWARD_JSON = {"text": AWKWARD_TEXT, "numbers": [0.1 + 0.2, 2**63, 5e-324], "none": None}


@pytest.mark.slow
def test_a_club_goes_to_postgresql_and_back_unchanged(clubs, file):
    clubs.stored()
    clubs.run("migrate")
    clubs.sql("UPDATE archive_record SET content = %s", bytes(range(256)))
    clubs.sql(
        "UPDATE club_auditentry SET reason = %s, at = '2020-03-05 19:00:00.000001'", AWKWARD_TEXT
    )
    clubs.sql("UPDATE club_auditentry SET changes = %s", json.dumps(AWKWARD_JSON))
    clubs.sql("UPDATE games_match SET proposal = 'null', played_on = '0900-01-01' WHERE id = 1")
    clubs.sql("UPDATE analysis_performance SET luck = %s, cube_error = %s", -math.inf, 5e-324)
    Player.objects.create(id=5_000_000_000, name="Gone", name_key="gone").delete()
    before = clubs.what_a_restore_must_give()
    assert before["club_player"]
    clubs.run("backup", file)

    clubs.new("postgresql")
    assert "cannot store" not in clubs.run("restore", file)
    clubs.run("backup", file)
    assert Player.objects.create(name="Next", name_key="next").pk == 5_000_000_001

    clubs.new()
    clubs.run("restore", file)
    assert clubs.everything_but_restores() == before


@pytest.mark.slow
def test_what_only_sqlite_can_hold_is_named(clubs, file):
    clubs.stored()
    clubs.sql("UPDATE club_token SET name = %s WHERE id = 2", "a\0b")
    halves = json.dumps(["\0", "\ud83c", "\udfb2", "🎲", "\\u0000"])
    clubs.sql("UPDATE club_auditentry SET changes = %s WHERE id = 3", halves)
    clubs.run("backup", file)
    clubs.sql("UPDATE tournaments_season SET name = %s", "x" * 101)
    clubs.run("backup", too_long := file.with_name("too long"))

    clubs.new("postgresql")
    with pytest.raises(CommandError, match=r"(?s)tournaments_season: value too long.*column name"):
        clubs.run("restore", too_long)
    assert connection.introspection.table_names() == []

    said = clubs.run("restore", file)
    assert said.count("cannot store") == 2
    assert "club_token.name of row 2" in said
    assert "club_auditentry.changes of row 3" in said
    assert clubs.sql("SELECT name FROM club_token WHERE id = 2") == [("a\ufffdb",)]
    [[changes]] = clubs.sql("SELECT changes FROM club_auditentry WHERE id = 3")
    assert json.loads(changes) == ["\ufffd", "\ufffd", "\ufffd", "🎲", "\\u0000"]


def test_nan_is_not_left_for_sqlite_to_turn_into_null():
    with pytest.raises(ValueError, match="cannot store NaN"):
        tables.number_for_sqlite(tables._number_for_json(math.nan))


def test_a_table_is_never_in_memory_whole(db):
    table, count, size = tables.Table(Season), 10_000, 1000
    places = json.dumps("x" * size)
    others = {"scheme": "table", "places_awarded": 4, "consolation_weight": 0.0}
    others["points_for_consolation_places"] = "[]"
    rows = ([n, "Spring", 1.0, 1.0, places, *others.values()] for n in range(1, count + 1))
    lines = (json.dumps(row).encode() for row in rows)
    columns = ["id", "name", "points_for_attending", "points_for_a_win", "points_for_places"]
    tracemalloc.start()
    try:
        table.load([*columns, *others], lines)
        assert sum(map(len, table.batches())) == count
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < count * size / 3


def test_a_backup_can_hold_every_column_of_every_model():
    models = apps.get_models(include_auto_created=True)
    assert all(
        tables._cell_type(field) for model in models for field in model._meta.concrete_fields
    )


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_play_goes_on_during_a_backup_and_is_left_out_of_it(clubs, file, monkeypatch, database):
    if database == "sqlite":
        clubs.stored()
    else:
        clubs.new(database)
        clubs.run("restore", BACKUP)
    [[events]] = clubs.sql("SELECT count(*) FROM games_event")
    server, batches = clubs.another_connection(), tables.Table.batches

    def write_first(table):
        with server.cursor() as cursor:
            cursor.execute("DELETE FROM games_event WHERE id = (SELECT max(id) FROM games_event)")
        return batches(table)

    monkeypatch.setattr(tables.Table, "batches", write_first)
    clubs.run("backup", file)
    with file.open("rb") as source:
        rows = {table.name: len(list(lines)) for table, lines in file_format.read_tables(source)}
    assert rows["games_event"] == events
    assert clubs.sql("SELECT count(*) FROM games_event") == [(events - len(rows),)]
