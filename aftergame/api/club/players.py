from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from aftergame.api.core.access import Access, caller
from aftergame.api.core.bodies import Body, choice
from aftergame.api.core.operation import Endpoint, Operation
from aftergame.api.core.paging import Page
from club.models import Club, Player, Role
from club.names import MAX_NAME_LENGTH, name_key
from games.bots.situation import Level
from ratings.services import roster


class PoolRatingSerializer(serializers.Serializer):
    pool = serializers.CharField()
    rating = serializers.FloatField()
    experience = serializers.IntegerField()


class PlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    bot = choice(Level, allow_null=True, help_text="A house bot's level.")
    role = choice(Role, allow_null=True, help_text="Null until the player has an account.")
    rating = serializers.FloatField(help_text="In the club pool, unrounded.")
    experience = serializers.IntegerField(help_text="In the club pool.")
    pools = PoolRatingSerializer(many=True, help_text="Every pool that the player is rated in.")

    @cached_property
    def club(self) -> Club:
        return Club.load()

    def to_representation(self, instance: Player) -> dict[str, Any]:
        return super().to_representation(
            {
                "id": instance.pk,
                "name": instance.name,
                "bot": instance.bot or None,
                "role": instance.role,
                "pools": sorted(instance.ratings.all(), key=lambda row: row.pool),
                **roster.club_strength(instance, self.club)._asdict(),
            }
        )


class NewPlayer(Body):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    bot = choice(Level, required=False, allow_null=True)
    rating = serializers.FloatField(
        min_value=0, max_value=roster.MAX_RATING, required=False, allow_null=True
    )
    experience = serializers.IntegerField(
        min_value=0, max_value=roster.MAX_EXPERIENCE, required=False, allow_null=True
    )


class PlayerChanges(Body):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    role = choice(Role, required=False)
    start_rating = serializers.FloatField(
        min_value=0,
        max_value=roster.MAX_RATING,
        required=False,
        allow_null=True,
        help_text="Null follows the club's `rating_start`.",
    )
    start_experience = serializers.IntegerField(
        min_value=0, max_value=roster.MAX_EXPERIENCE, required=False
    )


class PlayerFilter(serializers.Serializer):
    search = serializers.CharField(
        max_length=MAX_NAME_LENGTH, required=False, help_text="Part of a name, in any case."
    )


def _players() -> QuerySet[Player]:
    return Player.objects.select_related("account").prefetch_related("ratings")


class Players(Endpoint):
    @Operation(
        "list_players",
        "List the players",
        Access.READER,
        query=PlayerFilter,
        returns=Page(PlayerSerializer, ("id",)),
    )
    def get(self, request: Request, query: dict[str, Any]) -> QuerySet[Player]:
        return _players().filter(name_key__contains=name_key(query.get("search", "")))

    @Operation(
        "add_player",
        "Add a player or a house bot",
        Access.DIRECTOR,
        body=NewPlayer,
        returns=PlayerSerializer,
        status=201,
        refusals={409: "name_taken"},
    )
    def post(self, request: Request, body: dict[str, Any]) -> Player:
        """`rating` and `experience` are starting values, for someone who has played elsewhere."""
        return roster.enrol(**body)


class OnePlayer(Endpoint):
    @Operation("get_player", "Read a player", Access.READER, returns=PlayerSerializer)
    def get(self, request: Request, player_id: int) -> Player:
        return _players().get(pk=player_id)

    @Operation(
        "change_player",
        "Change a player's name, role or starting values",
        Access.DIRECTOR,
        body=PlayerChanges,
        returns=PlayerSerializer,
        refusals={409: "name_taken last_director", 422: "house_bot"},
    )
    def patch(self, request: Request, player_id: int, body: dict[str, Any]) -> Player:
        """New starting values rate every past result again."""
        roster.amend(Player.objects.get(pk=player_id), **body)
        return _players().get(pk=player_id)


class Me(Endpoint):
    @Operation("get_me", "Read the caller", Access.MEMBER, returns=PlayerSerializer)
    def get(self, request: Request) -> Player:
        return caller(request)
