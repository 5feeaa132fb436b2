"""How a tournament is shown, by the routes and by the stream."""

from typing import Any

from django.db.models import Count, QuerySet
from rest_framework import serializers

from aftergame.api.core.bodies import Body, choice
from games.models import Play
from tournaments.formats.bracket import Gap, Side
from tournaments.models import Format, Seeding, Stage, Tournament
from tournaments.services.sheet import Sheet


def shown_tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.annotate(entry_count=Count("entries"))


class KnockoutOptions(Body):
    seeding = choice(
        Seeding, required=False, help_text="How the draw is made; `random` by default."
    )
    third_place = serializers.BooleanField(required=False, help_text="Off by default.")


class TournamentSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    format = choice(Format)
    variant = serializers.CharField()
    length = serializers.IntegerField()
    play = choice(Play)
    rated = serializers.BooleanField()
    options = KnockoutOptions()
    status = choice(Stage)
    entry_count = serializers.IntegerField()
    winner = serializers.IntegerField(source="winner_id", allow_null=True)
    created_at = serializers.DateTimeField()


class EntrySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")
    withdrawn = serializers.BooleanField()


class StandingSerializer(serializers.Serializer):
    place = serializers.IntegerField(help_text="Shared on a tie, and by all who are still in.")
    player = serializers.IntegerField()
    name = serializers.CharField()
    wins = serializers.IntegerField(help_text="Walkovers count; byes do not.")
    losses = serializers.IntegerField()
    still_in = serializers.BooleanField(help_text="Has won the tournament, or still can.")
    withdrawn = serializers.BooleanField()


class SideSerializer(serializers.Serializer):
    player = serializers.IntegerField(allow_null=True, help_text="Null for a bye or if undecided.")
    name = serializers.CharField(allow_null=True)
    bye = serializers.BooleanField()


class SlotSerializer(serializers.Serializer):
    bracket = serializers.CharField(help_text="`main` or `third_place`.")
    round = serializers.IntegerField()
    position = serializers.IntegerField(help_text="From 1, top to bottom in its round.")
    sides = SideSerializer(many=True)
    match = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")
    winner = serializers.IntegerField(allow_null=True)


def standing_rows(sheet: Sheet) -> list[dict[str, Any]]:
    return [
        {**vars(row), **_side(sheet, row.entry), "withdrawn": row.entry in sheet.withdrawn}
        for row in sheet.standings
    ]


def slot_rows(sheet: Sheet) -> list[dict[str, Any]]:
    matches = {slot: pairing.match_id for slot, pairing in sheet.pairings.items()}
    return [
        {
            **vars(filled.slot),
            "sides": [_side(sheet, side) for side in filled.sides],
            "match": matches.get(filled.slot.key),
            "winner": _side(sheet, filled.winner)["player"],
        }
        for filled in sheet.bracket
    ]


def _side(sheet: Sheet, side: Side) -> dict[str, Any]:
    if isinstance(side, Gap):
        return {"player": None, "name": None, "bye": side is Gap.BYE}
    player = sheet.entries[side].player
    return {"player": player.pk, "name": player.name, "bye": False}
