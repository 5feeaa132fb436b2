from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from aftergame.api.core.access import Access, caller
from aftergame.api.core.bodies import Explained
from aftergame.api.core.operation import Endpoint, Operation
from aftergame.api.core.paging import Page
from club.models import Player, Token
from club.names import MAX_NAME_LENGTH
from club.services import tokens
from club.services.players import require_self_or_director


class TokenSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    from_sign_in = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class IssuedTokenSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The token's id, for revoking it.")
    player = serializers.IntegerField()
    token = serializers.CharField(help_text="Shown only now.")


class NewToken(Explained):
    name = serializers.CharField(
        max_length=MAX_NAME_LENGTH, required=False, allow_blank=True, help_text="To know it by."
    )


def _owner(request: Request, player_id: int) -> Player:
    owner = Player.objects.get(pk=player_id)
    require_self_or_director(caller(request), player_id)
    return owner


class Tokens(Endpoint):
    @Operation(
        "list_tokens",
        "List a player's tokens",
        Access.MEMBER,
        returns=Page(TokenSerializer, ("-id",)),
        refusals={403: "forbidden"},
    )
    def get(self, request: Request, player_id: int) -> QuerySet[Token]:
        """For that player or a director."""
        return Token.objects.filter(account__player=_owner(request, player_id))

    @Operation(
        "issue_token",
        "Make a token",
        Access.MEMBER,
        body=NewToken,
        returns=IssuedTokenSerializer,
        status=201,
        refusals={403: "forbidden", 409: "too_many_tokens", 422: "house_bot anonymised"},
    )
    def post(self, request: Request, player_id: int, body: dict[str, Any]) -> tokens.IssuedToken:
        """For that player or a director. A player's first token opens their account."""
        return tokens.grant_token(caller(request), _owner(request, player_id), **body)


class OneToken(Endpoint):
    @Operation(
        "revoke_token", "Revoke a token", Access.MEMBER, status=204, refusals={403: "forbidden"}
    )
    def delete(self, request: Request, player_id: int, token_id: int) -> None:
        """For that player or a director."""
        token = Token.objects.get(pk=token_id, account__player=_owner(request, player_id))
        tokens.revoke(caller(request), token)
