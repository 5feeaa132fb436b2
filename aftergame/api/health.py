from rest_framework import serializers
from rest_framework.request import Request

from aftergame.api.core.access import Access
from aftergame.api.core.operation import Endpoint, Operation
from club.models import Club


class HealthSerializer(serializers.Serializer):
    status = serializers.CharField()


class Health(Endpoint):
    @Operation("health", "Check that the server is ready", Access.ANYONE, returns=HealthSerializer)
    def get(self, request: Request) -> dict[str, str]:
        """Answers 503 while the database does not."""
        Club.load()
        return {"status": "ok"}
