from typing import Any

from django.apps import AppConfig

from games.signals import match_ended


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from ratings.services.replay import replay_from

        def rate(match: Any, **_: Any) -> None:
            replay_from([match])

        match_ended.connect(rate, weak=False)
