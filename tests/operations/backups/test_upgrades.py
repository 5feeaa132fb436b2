"""A later release meets this one's data, and this one meets a later one's."""

import re

import pytest
from django.core.management import CommandError
from filelock import FileLock

from operations.backups import file_format
from operations.database import applied_migrations, known_migrations
from tests.support.processes import Deployment
from tests.support.releases import BACKUP


def nicknames_were_filled_in(clubs):
    rows = clubs.sql("SELECT name, nickname FROM club_player")
    return len(rows) > 5 and all(name == nickname for name, nickname in rows)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_is_loaded_as_it_was_and_then_migrated(clubs, database):
    clubs.install_later_release()
    clubs.new(database)
    clubs.run("restore", BACKUP)
    assert nicknames_were_filled_in(clubs)
    assert clubs.sql("SELECT offered_role FROM club_invitation") == [("player",)]
    assert applied_migrations() == known_migrations()


@pytest.mark.slow
def test_an_upgrade_backs_up_first_and_the_old_release_can_go_back_to_that(
    clubs, settings, redis_server
):
    clubs.stored()
    clubs.run("migrate")
    clubs.sql("UPDATE sqlite_sequence SET seq = 500 WHERE name = 'club_player'")
    before = clubs.what_a_restore_must_give()
    clubs.install_later_release()
    saved = re.search(r"Backed up to (\S+) before", clubs.run("rebuild_ratings"))[1]
    assert nicknames_were_filled_in(clubs)
    assert clubs.everything()["last ids"]["club_player"] == 500
    assert "Backed up" not in clubs.run("token", "Ana")

    clubs.go_back_to_this_release()
    commands = [["serve", "--port", "0"], ["migrate"], ["audit"], ["worker"]]
    for command in [*commands, ["backup", saved], ["restore", saved]]:
        settings.REDIS_URL = redis_server.url if command == ["worker"] else ""
        with pytest.raises(CommandError, match=r"from a newer release .* club.9998_nicknames"):
            clubs.run(*command)
    clubs.new()
    clubs.run("restore", saved)
    assert clubs.everything_but_restores() == before


@pytest.mark.slow
def test_each_postgresql_club_is_backed_up_first_even_in_a_shared_folder(clubs, settings, tmp_path):
    saved = {}
    for name in ("Ana", "Ben"):
        clubs.go_back_to_this_release()
        clubs.new("postgresql")
        settings.DATA_DIR = tmp_path
        clubs.run("token", name)
        clubs.install_later_release()
        saved[name] = re.search(r"Backed up to (\S+) before", clubs.run("migrate"))[1]
        assert clubs.sql("SELECT nickname FROM club_player") == [(name,)]
    clubs.go_back_to_this_release()
    clubs.new()
    clubs.run("restore", saved["Ana"])
    assert clubs.sql("SELECT name FROM club_player") == [("Ana",)]


@pytest.mark.slow
def test_postgresql_is_not_migrated_under_a_server_elsewhere(clubs, tmp_path):
    clubs.new("postgresql")
    with Deployment(tmp_path, DATABASE_URL=clubs.url) as elsewhere:
        elsewhere.serve()
        clubs.install_later_release()
        with pytest.raises(CommandError, match="older server is using this database"):
            clubs.run("token", "Ana")
    assert "Backed up" in clubs.run("token", "Ana")


def test_nothing_is_migrated_without_a_backup_or_under_a_running_server(clubs):
    clubs.stored()
    before = clubs.everything()
    clubs.install_later_release()
    with FileLock(clubs.folder / "serve.lock"), pytest.raises(CommandError, match="older server"):
        clubs.run("token", "Ana")
    (clubs.folder / "backups").write_text("in the way")
    for command in (["serve", "--port", "0"], ["invite", "Ana"], ["migrate"]):
        with pytest.raises(CommandError, match="not upgraded, as its backup failed"):
            clubs.run(*command)
    assert clubs.everything() == before


@pytest.mark.slow
def test_an_upgrade_that_keeps_failing_changes_nothing_and_keeps_one_backup(clubs):
    clubs.stored()
    before = clubs.everything()
    clubs.install_later_release(then="1 / 0")
    for command in (["migrate"], ["token", "Ana"]):
        with pytest.raises(ZeroDivisionError):
            clubs.run(*command)
    assert clubs.everything() == before
    [saved] = (clubs.folder / "backups").iterdir()
    with saved.open("rb") as source:
        assert file_format.verify(source).contents.players == len(before["club_player"])
