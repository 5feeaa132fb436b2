from django.apps import AppConfig
from django.conf import settings

from club.chores import CHORES, Chore


class RemindersConfig(AppConfig):
    name = "reminders"

    def ready(self) -> None:
        from reminders.services import outbox

        if settings.SENDS_MAIL:
            CHORES.append(Chore(outbox.fill, every_seconds=5))
            CHORES.append(Chore(outbox.forget_old, every_seconds=600))
