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
    return execute(*_update_statement(model, changes, where))


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert a few rows, with no defaults. All name the same fields in one order."""
    if rows:
        columns = [field.column for field in _fields(model, *rows[0])]
        execute(insert_sql(model._meta.db_table, columns, len(rows)), _values_in(model, rows))


def update_and_insert(
    model: type[Model],
    changes: Mapping[str, Any],
    where: Mapping[str, Any],
    other: type[Model],
    rows: Sequence[Mapping[str, Any]],
) -> bool:
    """Do `update` and, if that finds a row, `insert` into the other model. Return whether it did.

    On PostgreSQL it is one statement, which needs no transaction and so saves three round trips.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql" or not rows:
        if is_found := bool(update(model, changes, **where)):
            insert(other, rows)
        return is_found
    update_sql, values = _update_statement(model, changes, where)
    row_sql = ", ".join(f"%s::{kind}" for kind in _column_types(other, *rows[0]))
    sql = (
        f"WITH updated AS ({update_sql} RETURNING 1) "
        f'INSERT INTO "{other._meta.db_table}" ({", ".join(_columns(other, *rows[0]))}) '
        f"SELECT * FROM (VALUES {', '.join([f'({row_sql})'] * len(rows))}) AS given "
        "WHERE EXISTS (SELECT FROM updated)"
    )
    return bool(execute(sql, values + _values_in(other, rows)))


def execute(sql: str, values: Sequence[Any]) -> int:
    """Run a statement that the ORM cannot write, and return the row count."""
    with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def _update_statement(
    model: type[Model], changes: Mapping[str, Any], where: Mapping[str, Any]
) -> tuple[str, list[Any]]:
    assignments = ", ".join(f"{column} = %s" for column in _columns(model, *changes))
    conditions = " AND ".join(f"{column} = %s" for column in _columns(model, *where))
    sql = f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE {conditions}'
    return sql, _values_in(model, [changes, where])


@cache
def _column_types(model: type[Model], *names: str) -> list[str]:
    """Return the types without their lengths, as a cast would cut text that is too long."""
    database = connections[DEFAULT_DB_ALIAS]
    return [field.db_type(database).partition("(")[0] for field in _fields(model, *names)]


def _values_in(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [value for row in rows for value in _database_values(model, row, database)]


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
