"""Celery's queues and set-up: over Redis when there is one, otherwise in this process."""

import logging
import os
from typing import Any

from celery import Task, signals
from django.conf import settings
from django.db import close_old_connections

from analysis.services.analysis_queue import ANALYSE_TASK
from common.outages import is_outage
from games.services.bot_queue import BOT_TURN_TASK
from operations.workers.spawnable_app import SpawnableCelery
from records.services.validation_queue import VALIDATE_TASK
from reminders.services.outbox import SEND_TASK
from webhooks.services.webhook_queue import DELIVER_TASK

logger = logging.getLogger(__name__)

# Each kind of work has its own queue, so that it can be given its own workers.
ANALYSIS, BOTS, RECORDS, REMINDERS = "analysis", "bots", "records", "reminders"
WEBHOOKS = "webhooks"
TASK_QUEUES = {
    ANALYSE_TASK: ANALYSIS,
    BOT_TURN_TASK: BOTS,
    VALIDATE_TASK: RECORDS,
    SEND_TASK: REMINDERS,
    DELIVER_TASK: WEBHOOKS,
}
QUEUES = sorted(set(TASK_QUEUES.values()))


class _Task(Task):
    """A task that logs a database outage instead of failing, as it will be sent again."""

    def __call__(self, *arguments: Any) -> None:
        try:
            self.run(*arguments)
        except Exception as error:
            if not is_outage(error):
                raise
            logger.warning("The task cannot use the database, and will be sent again: %s", error)


def new_app() -> SpawnableCelery:
    _ignore_celerys_variables()
    tasks = [
        "operations.workers.ping",
        "analysis.tasks",
        "records.tasks",
        "games.tasks",
        "reminders.tasks",
        "webhooks.tasks",
    ]
    # Celery's Django support would reconnect to the database for every task; `_check_connection`
    # below is the part of it that we need.
    app = SpawnableCelery(
        "aftergame", include=tasks, fixups=[], task_cls=_Task, set_as_current=False
    )
    app.conf.update(
        task_routes={task: {"queue": queue} for task, queue in TASK_QUEUES.items()},
        task_ignore_result=True,
        task_publish_retry=False,  # fail at once; the scheduler sends it again
        worker_enable_remote_control=bool(settings.REDIS_URL),
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
    )
    if settings.REDIS_URL:
        app.conf.update(
            broker_url=settings.REDIS_URL,
            broker_transport_options={
                # The scheduler sends lost tasks again. Kombu's own way to do that kills a worker
                # that is holding a task when Redis goes away.
                "ack_emulation": False,
                "max_retries": 0,
                "socket_timeout": settings.REDIS_TIMEOUT_SECONDS,
                "socket_connect_timeout": settings.REDIS_TIMEOUT_SECONDS,
            },
            worker_prefetch_multiplier=1,
            worker_direct=True,  # a queue of its own, for `worker --ping`
            worker_proc_alive_timeout=60,  # a spawned process has to import everything again
        )
    else:
        app.conf.update(
            broker_url="memory://localhost/",
            # Each look at a queue interrupts a request, so only the bots' worker looks more often.
            broker_transport_options={"polling_interval": 0.05},
            # With a prefetch limit, this transport sits idle for seconds waiting to acknowledge.
            worker_prefetch_multiplier=0,
        )
    return app


def _ignore_celerys_variables() -> None:
    """Remove the CELERY_ variables from the environment.

    They outrank an app's own settings, and any that is set is meant for some other program.
    """
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]


@signals.task_prerun.connect
def _check_connection(**_: Any) -> None:
    close_old_connections()


@signals.setup_logging.connect
def _keep_django_logging(**_: Any) -> None:
    """Do nothing. Having any receiver stops Celery from replacing the logging set-up."""
