from typing import Any

from django.apps import AppConfig

from games.signals import match_ended


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments.services.advancing import advance_after

        def advance(match: Any, **_: Any) -> None:
            advance_after(match)

        match_ended.connect(advance, weak=False)
