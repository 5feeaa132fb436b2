from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from aftergame.api.core.access import Access
from aftergame.api.core.bodies import Body, choice
from aftergame.api.core.operation import Endpoint, Operation
from club.models import Club, SignUp
from club.names import MAX_NAME_LENGTH
from ratings.services import roster


class ClubSerializer(serializers.Serializer):
    name = serializers.CharField()
    private = serializers.BooleanField()
    sign_up = choice(SignUp)
    rating_start = serializers.FloatField()
    rating_ramp = serializers.BooleanField()


class ClubChanges(Body):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    private = serializers.BooleanField(required=False, help_text="Reading then needs a token.")
    sign_up = choice(SignUp, required=False)
    rating_start = serializers.FloatField(min_value=0, max_value=roster.MAX_RATING, required=False)
    rating_ramp = serializers.BooleanField(
        required=False, help_text="Whether newcomers' ratings move up to five times as fast."
    )


class TheClub(Endpoint):
    @Operation("get_club", "Read the club's settings", Access.ANYONE, returns=ClubSerializer)
    def get(self, request: Request) -> Club:
        return Club.load()

    @Operation(
        "change_club",
        "Change the club's settings",
        Access.DIRECTOR,
        body=ClubChanges,
        returns=ClubSerializer,
    )
    def patch(self, request: Request, body: dict[str, Any]) -> Club:
        """Changing a rating setting rates every past result again."""
        return roster.change_club(**body)
