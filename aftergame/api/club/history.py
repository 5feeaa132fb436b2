from django.db.models import QuerySet
from rest_framework.request import Request

from aftergame.api.core.access import Access
from aftergame.api.core.operation import Endpoint, Operation
from aftergame.api.core.paging import Page
from aftergame.api.games.shapes import (
    MatchSummarySerializer,
    shown_matches,
)
from club.models import Player
from games.models import Match, Status


class History(Endpoint):
    @Operation(
        "list_match_history",
        "Read a player's match history",
        Access.READER,
        returns=Page(MatchSummarySerializer, ("-played_on", "-result_number")),
    )
    def get(self, request: Request, player_id: int) -> QuerySet[Match]:
        """Finished matches, newest first. `/matches/?player=` has the unfinished ones too."""
        player = Player.objects.get(pk=player_id)
        return shown_matches().defer("state").filter(seats__player=player, status=Status.FINISHED)
