"""How a match and its events are shown, by the routes and by the stream."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from aftergame.api.core.bodies import choice
from games.dice.log import Kind
from games.models import Ending, Match, Play, Status
from games.services import journal


def shown_matches() -> QuerySet[Match]:
    return journal.with_seats().select_related("pairing")


def _numbers(allow_gaps: bool = False, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(allow_null=allow_gaps), **options)


class CubeSerializer(serializers.Serializer):
    value = serializers.IntegerField()
    owner = serializers.IntegerField(allow_null=True, help_text="A seat; null in the middle.")


class LastGameSerializer(serializers.Serializer):
    winner = serializers.IntegerField(allow_null=True, help_text="A seat.")
    points = serializers.IntegerField()


class BackgammonViewSerializer(serializers.Serializer):
    """A side is a seat here, not a player. Other games shape their view as they need."""

    game = serializers.IntegerField(help_text="Counted from 1.")
    crawford = serializers.BooleanField()
    cube = CubeSerializer()
    offer = serializers.CharField(allow_null=True, help_text="A pending double or resignation.")
    last_game = LastGameSerializer(allow_null=True)
    turn = serializers.IntegerField(allow_null=True, help_text="The seat on roll.")
    dice = _numbers(allow_null=True)
    board = serializers.ListField(
        child=_numbers(), help_text="For each seat: checkers on its own points 1..24, then its bar."
    )
    pips = _numbers()


@extend_schema_field(BackgammonViewSerializer)
class ViewField(serializers.JSONField):
    """Passes on what the rules show. The serializer above only documents it."""


class MatchSummarySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    variant = serializers.CharField()
    options = serializers.DictField()
    length = serializers.IntegerField()
    play = choice(Play)
    rated = serializers.BooleanField(source="counts_for_rating")
    status = choice(Status)
    tournament = serializers.IntegerField(source="pairing.tournament_id", allow_null=True)
    round = serializers.IntegerField(source="pairing.round", allow_null=True)
    created_by = serializers.IntegerField(source="created_by_id", allow_null=True)
    players = _numbers(allow_gaps=True, source="player_ids", help_text="Null until known.")
    names = serializers.ListField(
        child=serializers.CharField(allow_null=True), source="player_names"
    )
    score = _numbers(allow_null=True, help_text="Null for a result that came without one.")
    winner = serializers.IntegerField(source="winner_id", allow_null=True)
    places = _numbers(allow_null=True)
    ending = choice(Ending, allow_null=True)
    played_on = serializers.DateField(allow_null=True)
    version = serializers.IntegerField()
    to_act = serializers.IntegerField(source="to_act_id", allow_null=True)

    def to_representation(self, instance: Match) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return shown | {"ending": instance.ending or None}


class MatchSerializer(MatchSummarySerializer):
    view = ViewField(allow_null=True, help_text="Null before the start, and over the board.")
    actions = serializers.ListField(
        child=serializers.CharField(), help_text="What `to_act` may send now."
    )


class EventSerializer(serializers.Serializer):
    version = serializers.IntegerField()
    kind = choice(Kind)
    player = serializers.IntegerField(source="player_id", allow_null=True)
    seat = serializers.IntegerField(allow_null=True)
    action = serializers.CharField()
    at = serializers.DateTimeField()
