from typing import Any

from django.apps import AppConfig

from games.signals import match_ended, matches_forfeited


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments.services.advancing import advance_after

        def advance(match: Any, **_: Any) -> None:
            advance_after([match])

        def advance_all(matches: Any, **_: Any) -> None:
            advance_after(matches)

        match_ended.connect(advance, weak=False)
        matches_forfeited.connect(advance_all, weak=False)
