"""The app configuration, which schedules the daily backup and PostgreSQL's statistics."""

from django.apps import AppConfig
from django.conf import settings
from django.db import connection

from common.periodic_jobs import PERIODIC_JOBS, PeriodicJob
from common.postgresql.statistics import analyze_doubled_tables


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        from operations.backups.daily import DailyBackup

        if settings.DAILY_BACKUPS:
            job = DailyBackup()
            PERIODIC_JOBS.append(PeriodicJob(job.run_if_due, every_seconds=60, at_stop=job.stop))
        if connection.vendor == "postgresql":
            PERIODIC_JOBS.append(PeriodicJob(analyze_doubled_tables, every_seconds=2))
