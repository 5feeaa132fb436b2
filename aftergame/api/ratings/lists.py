from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from aftergame.api.core.access import Access
from aftergame.api.core.bodies import choice
from aftergame.api.core.operation import Endpoint, Operation
from aftergame.api.core.paging import Page
from club.models import Player
from ratings.models import Rating, RatingChange
from ratings.pools import CLUB_POOL, POOLS


class RatingSerializer(serializers.Serializer):
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")
    pool = serializers.CharField()
    rating = serializers.FloatField()
    experience = serializers.IntegerField()


class RatingChangeSerializer(serializers.Serializer):
    match = serializers.IntegerField(source="match_id")
    pool = serializers.CharField()
    played_on = serializers.DateField()
    before = serializers.FloatField()
    after = serializers.FloatField()
    experience = serializers.IntegerField(help_text="After the match.")


class PoolChoice(serializers.Serializer):
    pool = choice(POOLS, default=CLUB_POOL)


class PoolFilter(serializers.Serializer):
    pool = choice(POOLS, required=False, help_text="All pools if left out.")


class RatingList(Endpoint):
    @Operation(
        "list_ratings",
        "Read the rating list",
        Access.READER,
        query=PoolChoice,
        returns=Page(RatingSerializer, ("-rating", "id")),
    )
    def get(self, request: Request, query: dict[str, Any]) -> QuerySet[Rating]:
        """Best first: everyone with a rated match or starting values in the pool.

        `club` is backgammon between people. Matches with a bot count in `bots`.
        """
        listed = Rating.objects.filter(**query).select_related("player")
        return listed.filter(player__bot="") if query["pool"] == CLUB_POOL else listed


class RatingHistory(Endpoint):
    @Operation(
        "list_rating_changes",
        "Read a player's rating history",
        Access.READER,
        query=PoolFilter,
        returns=Page(RatingChangeSerializer, ("-played_on", "-result_number")),
    )
    def get(
        self, request: Request, player_id: int, query: dict[str, Any]
    ) -> QuerySet[RatingChange]:
        """Newest first."""
        return RatingChange.objects.filter(player=Player.objects.get(pk=player_id), **query)
