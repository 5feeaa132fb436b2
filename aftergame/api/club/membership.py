from typing import Any

from rest_framework.request import Request

from aftergame.api.club.players import PlayerSerializer, shown_players
from aftergame.api.core.access import Access, caller
from aftergame.api.core.bodies import Explained
from aftergame.api.core.operation import Endpoint, Operation
from club.models import Player
from club.services import membership
from ratings.services import roster


class MembershipChange(Explained):
    pass


class Approve(Endpoint):
    @Operation(
        "approve_member",
        "Approve a newcomer, or end a suspension",
        Access.DIRECTOR,
        body=MembershipChange,
        returns=PlayerSerializer,
    )
    def post(self, request: Request, player_id: int, body: dict[str, Any]) -> Player:
        """Matches that they played before approval stay unrated."""
        membership.approve(caller(request), player_id, **body)
        return shown_players().get(pk=player_id)


class Suspend(Endpoint):
    @Operation(
        "suspend_member",
        "Suspend a member",
        Access.DIRECTOR,
        body=MembershipChange,
        returns=PlayerSerializer,
        refusals={409: "last_director"},
    )
    def post(self, request: Request, player_id: int, body: dict[str, Any]) -> Player:
        """Their open challenges are called off. They can finish matches, but start no others."""
        roster.suspend(caller(request), player_id, **body)
        return shown_players().get(pk=player_id)
