from functools import partial

from django.apps import AppConfig

from club.chores import CHORES, Chore


class ArchiveConfig(AppConfig):
    name = "archive"

    def ready(self) -> None:
        from archive.services.validating import recall

        CHORES.append(Chore(recall, every_seconds=2, at_start=partial(recall, overdue_only=False)))
