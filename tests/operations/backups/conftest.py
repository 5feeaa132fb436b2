import io
import json
import signal
import uuid
from contextlib import redirect_stderr

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import ConnectionHandler, connection, connections

from aftergame import settings as real_settings
from games.dice.source import fingerprint
from games.models import UNFINISHED
from games.notes import Note
from operations import data_folder
from tests.support.releases import RELEASES, later_release, unpack_database


class Clubs:
    """Points this process at one database after another, which is quicker than a process each."""

    def __init__(self, request, folder, settings, monkeypatch):
        self._request, self._folder = request, folder
        self._settings, self._patch = settings, monkeypatch
        self.opened = []
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS]  # `serve` adds to it

    def new(self, database="sqlite", encoding=None):
        self.folder = self._folder / f"club-{len(self.opened)}"
        self.url = ""
        if database == "postgresql":
            self.url = self._request.getfixturevalue("postgres").new_database(encoding)
        self._patch.setenv("AFTERGAME_DATA_DIR", str(self.folder))
        self._patch.setattr(real_settings, "DATA_DIR", self.folder)
        self._patch.setattr(real_settings, "DATABASE_URL", self.url)
        self._settings.DATA_DIR, self._settings.DATABASE_URL = self.folder, self.url
        data_folder.prepare()
        connections["default"] = self.another_connection()

    def stored(self, release=RELEASES[-1]):
        """A release's small club, on SQLite."""
        self.new()
        unpack_database(release, self.folder)

    def another_connection(self):
        self.opened.append(ConnectionHandler({"default": real_settings._database()})["default"])
        return self.opened[-1]

    def install_later_release(self, then="None"):
        name = f"later_{uuid.uuid4().hex}"
        later_release(self._folder / name, then).rename(self._folder / name / name)
        self._patch.syspath_prepend(self._folder / name)
        self._settings.MIGRATION_MODULES = {"club": name}

    def go_back_to_this_release(self):
        self._settings.MIGRATION_MODULES = {}

    def run(self, *command):
        """Returns all that it said."""
        with redirect_stderr(io.StringIO()) as said:
            call_command(*map(str, command), stdout=said)
        return said.getvalue()

    def sql(self, statement, *values):
        with connection.cursor() as cursor:
            cursor.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def everything(self):
        """Found from the database itself, not from the models as a backup is."""
        tables = set(connection.introspection.table_names()) - {"django_migrations"}
        found = {table: self._rows_of(table) for table in tables}
        if connection.vendor == "sqlite":
            last_ids = "SELECT * FROM sqlite_sequence WHERE seq AND name != 'django_migrations'"
            found["last ids"] = dict(self.sql(last_ids))
        return found

    def what_a_restore_must_give(self):
        """A backup leaves these tables empty, because a server fills them again."""
        emptied = ("analysis_preparation", "analysis_preparedfindings", "operations_backupstatus")
        return self.everything_but_restores() | {table: [] for table in emptied}

    def everything_but_restores(self):
        """Without what each restore adds: a new seed for each match, and its notes of that."""
        found = self.everything()
        notes = [row for row in found["games_event"] if row["action"] == Note.SEED_REPLACED]
        found["games_event"] = [row for row in found["games_event"] if row not in notes]
        matches = {row["id"]: row for row in found["games_match"]}
        for note in reversed(notes):
            match = matches[note["match_id"]]
            match |= {"dice_seed": note["sent"], "dice_commitment": fingerprint(note["sent"])}
            match["version"] -= 1
        for match in matches.values():
            if match["status"] in UNFINISHED:
                del match["updated_at"]
        entries = found["club_auditentry"]
        found["club_auditentry"] = [row for row in entries if row["action"] != "restore"]
        feed = found["feed_feedentry"]
        found["feed_feedentry"] = [row for row in feed if row["type"] != "club.restored"]
        found["last ids"]["games_event"] -= len(notes)
        found["last ids"]["club_auditentry"] -= len(entries) - len(found["club_auditentry"])
        return found

    def _rows_of(self, table):
        """PostgreSQL keeps JSON's values, but not its spacing or its order of keys."""
        with connection.cursor() as cursor:
            columns = connection.introspection.get_table_description(cursor, table)
        rows = self.sql(f"SELECT * FROM {table} ORDER BY 1")
        names = [column.name for column in columns]
        return [dict(zip(names, map(_parsed, row), strict=True)) for row in rows]


def _parsed(cell):
    return json.loads(cell) if isinstance(cell, str) and cell.startswith(("{", "[")) else cell


@pytest.fixture
def clubs(request, tmp_path, settings, monkeypatch, django_db_blocker):
    usual = connections["default"]
    handlers = {stop: signal.getsignal(stop) for stop in (signal.SIGTERM, signal.SIGHUP)}
    clubs = Clubs(request, tmp_path, settings, monkeypatch)
    with django_db_blocker.unblock():
        yield clubs
    for opened in clubs.opened:
        opened.close()
    connections["default"] = usual
    ContentType.objects.clear_cache()
    for stop, handler in handlers.items():
        signal.signal(stop, handler)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "club.backup"
