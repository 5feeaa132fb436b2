from django.utils import timezone

from club.models import AttemptCount, Invitation, Receipt
from club.transactions import writing


def forget_expired() -> None:
    for model in (AttemptCount, Invitation, Receipt):
        with writing():
            model.objects.filter(expires_at__lte=timezone.now()).delete()
