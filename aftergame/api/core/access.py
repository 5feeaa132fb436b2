"""Who is calling, and which routes they may use."""

from enum import Enum

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from club.errors import NotAllowed, NotSignedIn
from club.models import Account, Club, Player, Token
from club.services.tokens import find_token
from tournaments.services.staff import require_staff


class Access(Enum):
    ANYONE = "Open to anyone."
    READER = "Needs a token only in a private club."
    MEMBER = "Needs a token."
    STAFF = "For directors, and the assistants of that tournament."
    DIRECTOR = "Directors only."


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Account, Token] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, secret = header.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise NotSignedIn("invalid_token", 'Send "Authorization: Bearer <token>".')
        token = find_token(secret.strip())
        if token is None:
            raise NotSignedIn("invalid_token", "That token is unknown or has been revoked.")
        return token.account, token


def token_of(request: Request) -> Token:
    if not isinstance(request.auth, Token):
        raise NotSignedIn("not_signed_in", 'Sign in, and send "Authorization: Bearer <token>".')
    return request.auth


def caller(request: Request) -> Player:
    return token_of(request).account.player


def address(request: Request) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def require(access: Access, request: Request, path: dict[str, int]) -> None:
    if access is Access.ANYONE:
        return
    if access is Access.READER and (request.auth or not Club.load().private):
        return
    member = caller(request)
    if access is Access.DIRECTOR and not member.is_director:
        raise NotAllowed("forbidden", "Only a director can do this.")
    if access is Access.STAFF:
        require_staff(member, path.get("tournament_id"), path.get("match_id"))
