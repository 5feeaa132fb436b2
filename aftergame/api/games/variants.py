from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from aftergame.api.core.access import Access
from aftergame.api.core.bodies import Body, choice
from aftergame.api.core.operation import Endpoint, Operation
from aftergame.api.core.paging import Page
from club.errors import Refusal
from games.rules.catalog import STANDARD, VARIANTS, Variant
from games.rules.errors import ImpossiblePosition


def _board(**options: Any) -> serializers.ListField:
    side = serializers.ListField(child=serializers.IntegerField(min_value=0), max_length=64)
    return serializers.ListField(child=side, min_length=2, max_length=2, **options)


class VariantSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    seats = serializers.ListField(child=serializers.IntegerField())
    options = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="Each option's values, the default first.",
    )


class Position(Body):
    board = _board(help_text="Mover, then opponent: checkers on own points 1..24, then the bar.")
    dice = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=6), min_length=2, max_length=3
    )
    variant = choice(VARIANTS, default=STANDARD.key)


class LegalPlaySerializer(serializers.Serializer):
    play = serializers.CharField()
    board = _board(help_text="After the play, the mover still first.")


class LegalPlaysSerializer(serializers.Serializer):
    plays = LegalPlaySerializer(many=True)


class Variants(Endpoint):
    @Operation("list_variants", "List the games", Access.READER, returns=Page(VariantSerializer))
    def get(self, request: Request) -> list[Variant]:
        return list(VARIANTS.values())


class LegalMoves(Endpoint):
    @Operation(
        "list_legal_plays",
        "List the legal plays in a position",
        Access.READER,
        body=Position,
        returns=LegalPlaysSerializer,
        refusals={400: "impossible_position"},
    )
    def post(self, request: Request, body: dict[str, Any]) -> dict[str, Any]:
        """One play for each resulting position; none when the roll is blocked."""
        try:
            plays = VARIANTS[body["variant"]].list_plays(body["board"], body["dice"])
        except ImpossiblePosition as error:
            raise Refusal("impossible_position", str(error), error.part) from None
        return {"plays": [{"play": play, "board": board} for play, board in plays.items()]}
