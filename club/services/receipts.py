"""Make a creating request safe to retry."""

import hmac
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from club.errors import AgainstTheRules
from club.models import Player, Receipt
from club.services.tokens import digest
from club.transactions import writing

RECEIPT_LIFE = timedelta(hours=24)


def create_once(
    caller: Player | None, key: str, request: bytes, create: Callable[[], bytes]
) -> bytes:
    """Run `create` and keep its answer, or return the answer that this key already got."""
    # An answer can hold a new token, so it is sealed with a secret that only the same
    # request can rebuild. That also tells a retry from a reused key.
    seal = hmac.digest(settings.SECRET_KEY.encode(), key.encode() + b"\n" + request, "sha256")
    box = SecretBox(seal)
    # Strangers cannot be told apart, so their keys are kept apart by what they sent.
    owner = caller.pk if caller else seal.hex()
    with writing():
        # A racing retry waits on this insert, then finds the finished receipt.
        receipt, first = Receipt.objects.get_or_create(
            key=digest(f"{owner} {key}"),
            defaults={"sealed": b"", "expires_at": timezone.now() + RECEIPT_LIFE},
        )
        if first:
            answer = create()
            receipt.sealed = bytes(box.encrypt(answer))
            receipt.save(update_fields=["sealed"])
            return answer
    try:
        return box.decrypt(bytes(receipt.sealed))
    except CryptoError:
        detail = "That Idempotency-Key was used for a different request. Send a new key."
        raise AgainstTheRules("idempotency_key_reused", detail) from None
