from typing import Any

from django.core.management.base import CommandParser

from aftergame import founding
from aftergame.management.base import ClubCommand
from club.models import Role
from club.names import tidy_name
from club.services import players, tokens
from club.transactions import changing_results


class Command(ClubCommand):
    help = "Print a new API token for a player, adding the player and their account if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--director", action="store_true", help="make the player a director")

    def handle(self, *args: Any, name: str, director: bool, **options: Any) -> None:
        name = tidy_name(name)
        founding.migrate()
        with changing_results():  # so that two of these for one new name add one player
            player = players.find_player(name) or players.add_player(name)
            if director:
                players.set_role(player, Role.DIRECTOR)
            issued = tokens.issue_token(player, "command line")
        self.stderr.write(f"A new token for {player.name} ({player.role}, id {player.pk}):", str)
        self.stdout.write(issued.token)
