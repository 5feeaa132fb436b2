"""Keep PostgreSQL's statistics up with a table that grows suddenly, as when a large event starts.

Autovacuum takes up to a minute. Until then every query follows a plan for a far smaller table, and
a move could read all the players twice.
"""

from django.db import connection

_FEW_ROWS = 50
_DOUBLED = """
    SELECT oid::regclass::text FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
        AND pg_has_role(relowner, 'USAGE')
        AND pg_stat_get_live_tuples(oid) > 2 * greatest(reltuples, %s)
"""


def analyze_doubled_tables() -> None:
    """Run ANALYZE on each table with twice the rows that the planner knows of."""
    with connection.cursor() as cursor:
        cursor.execute(_DOUBLED, [_FEW_ROWS])
        if tables := [name for (name,) in cursor.fetchall()]:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(tables)}")
