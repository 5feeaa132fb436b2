"""SQL that is compiled once, for the few queries that the busiest requests make.

The ORM takes ten times as long to compile such a query as the database takes to answer it.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, JSONField, Model, QuerySet

from common.bulk import insert_sql
from common.compiled_query import CompiledQuery

Row = TypeVar("Row")


class Placeholder(Expression):
    """Stands for an argument while the SQL is compiled: a whole number, a text or a time."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Decorates a function that returns a queryset, so that its SQL is compiled only once.

    The function is called once, with a `Placeholder` for each argument. The queryset may use
    `filter`, `order_by`, and `select_related` or a plain `values_list`.
    """

    def __init__(self, queryset_of: Callable[..., QuerySet[Any, Row]]) -> None:
        self._queryset_of = queryset_of

    def __call__(self, *arguments: int | str | datetime) -> list[Row]:
        database, query = connections[DEFAULT_DB_ALIAS], self._query
        adapt = database.ops.adapt_datetimefield_value
        given = [adapt(value) if isinstance(value, datetime) else value for value in arguments]
        filled = [given[p.position] if isinstance(p, Placeholder) else p for p in query.parameters]
        with _cursor(database) as cursor:
            cursor.execute(query.sql, filled)
            return query.results_of(cursor.fetchall(), database)

    @cached_property
    def _query(self) -> CompiledQuery[Row]:
        blanks = map(Placeholder, range(len(signature(self._queryset_of).parameters)))
        return CompiledQuery(self._queryset_of(*blanks))


def update(model: type[Model], changes: Mapping[str, Any], **where: Any) -> int:
    """Do `filter(**where).update(**changes)` for plain values, and return the row count."""
    database = connections[DEFAULT_DB_ALIAS]
    assignments = ", ".join(f"{column} = %s" for column in _columns(model, *changes))
    conditions = " AND ".join(f"{column} = %s" for column in _columns(model, *where))
    sql = f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE {conditions}'
    with _cursor(database) as cursor:
        cursor.execute(
            sql,
            _database_values(model, changes, database) + _database_values(model, where, database),
        )
        return int(cursor.rowcount)


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert a few rows, with no defaults. All name the same fields in one order."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    columns = [field.column for field in _fields(model, *rows[0])]
    sql = insert_sql(model._meta.db_table, columns, len(rows))
    with _cursor(database) as cursor:
        cursor.execute(
            sql, [value for row in rows for value in _database_values(model, row, database)]
        )


def execute(sql: str, values: Sequence[Any]) -> None:
    """Run a statement that the ORM cannot write."""
    with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
        cursor.execute(sql, values)


def _cursor(database: Any) -> Any:
    return database.prepared_cursor() if database.vendor == "postgresql" else database.cursor()


@cache
def _fields(model: type[Model], *names: str) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def _columns(model: type[Model], *names: str) -> list[str]:
    return [f'"{field.column}"' for field in _fields(model, *names)]


def _database_values(model: type[Model], values: Mapping[str, Any], database: Any) -> list[Any]:
    return [
        value
        if value is None or (type(value) in (int, bool) and not isinstance(field, JSONField))
        else field.get_db_prep_save(value.pk if isinstance(value, Model) else value, database)
        for field, value in zip(_fields(model, *values), values.values(), strict=True)
    ]
