from celery import shared_task
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from reminders.services import outbox, sending


@shared_task(name=outbox.SEND_TASK)
def send() -> None:
    """One mail a task, so that a worker can stop between two."""
    if not settings.SENDS_MAIL:
        raise ImproperlyConfigured("Give this worker the server's EMAIL_HOST and mail settings.")
    sending.send_next()
    outbox.call_worker()
