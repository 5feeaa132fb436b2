import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.base import CommandParser
from kombu.exceptions import OperationalError

from aftergame.celery import QUEUES, app
from aftergame.management.base import ClubCommand

MAX_CONCURRENCY = 64
PING_SECONDS = 3


class Command(ClubCommand):
    help = "Run a Celery worker for a server that has REDIS_URL set."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--queue", action="append", choices=QUEUES, help="may be repeated; all by default"
        )
        parser.add_argument(
            "--concurrency", type=int, default=2, help="processes, each with its own engine"
        )
        parser.add_argument(
            "--ping", action="store_true", help="only check that a worker on this machine answers"
        )

    def handle(self, *args: Any, queue: list[str] | None, concurrency: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL first. Without it, `serve` runs its own worker.")
        if options["ping"]:
            _ping()
            return
        if not 1 <= concurrency <= MAX_CONCURRENCY:
            raise CommandError(f"--concurrency is from 1 to {MAX_CONCURRENCY}.")
        app.worker_main(
            [
                "worker",
                f"--hostname={os.getpid()}@{socket.gethostname()}",
                f"--queues={','.join(queue or QUEUES)}",
                f"--concurrency={concurrency}",
                "--without-gossip",
                "--without-heartbeat",
                "--without-mingle",
            ]
        )


def _ping() -> None:
    try:
        replies = app.control.ping(timeout=PING_SECONDS)
    except OperationalError as error:
        raise CommandError(f"Redis is not answering: {error}") from None
    workers = [name for reply in replies or [] for name in reply]
    if not any(name.endswith(f"@{socket.gethostname()}") for name in workers):
        raise CommandError("No worker on this machine answered.")
