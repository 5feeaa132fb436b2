"""Turn a queryset's rows into tuples or instances, in a fraction of the ORM's time."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import msgspec
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model, QuerySet
from django.db.models.base import ModelState

Row = TypeVar("Row")
Converters = Mapping[int, tuple[list[Callable[..., Any]], Any]]  # by column
Built = dict[Any, Model]  # the related instances of one answer, by their builder and key


class CompiledQuery(Generic[Row]):
    """A queryset's SQL, and how to read its rows.

    The queryset may use `filter` and `order_by`, with a plain `values_list`, or with
    `select_related`, `only` and `defer`.
    """

    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self._converters = compiler.get_converters([column for column, *_ in compiler.select])
        for column, (_, expression) in self._converters.items():
            if isinstance(expression.output_field, JSONField):
                self._converters[column] = [_from_json], expression
        self._builder = None
        if not queryset.query.values_select:
            self._builder = _ModelBuilder(compiler.klass_info, compiler.select, self._converters)

    def results_of(self, rows: list[Any], database: Any) -> list[Row]:
        if self._builder:
            built: Built = {}
            rows = [self._builder.build(list(row), built, database) for row in rows]
        elif self._converters:
            rows = [tuple(_convert(list(row), self._converters, database)) for row in rows]
        return rows


def fetch(queryset: QuerySet[Any, Row]) -> list[Row]:
    """Return `list(queryset)`, for one that has many rows."""
    try:
        query = CompiledQuery(queryset)
    except EmptyResultSet:
        return []
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(query.sql, query.parameters)
        return query.results_of(cursor.fetchall(), database)


def _from_json(stored: str | int | float, expression: Any, database: Any) -> Any:
    return msgspec.json.decode(str(stored))


def _convert(row: list[Any], converters: Converters, database: Any) -> list[Any]:
    for column, (steps, expression) in converters.items():
        if row[column] is not None:
            for convert in steps:
                row[column] = convert(row[column], expression, database)
    return row


class _ModelBuilder:
    """Makes an instance and its related ones from a row.

    It calls no `__init__`, and rows that have the same related row share its instance.
    """

    def __init__(self, selected: dict[str, Any], select: Any, converters: Converters) -> None:
        self._model, columns = selected["model"], selected["select_fields"]
        self._names = [select[column][0].target.attname for column in columns]
        self._columns = slice(columns[0], columns[-1] + 1)
        self._key = columns[self._names.index(self._model._meta.pk.attname)]
        self._converters = {each: converters[each] for each in columns if each in converters}
        self._related = [
            (_ModelBuilder(each, select, converters), each["local_setter"], each["remote_setter"])
            for each in selected.get("related_klass_infos", ())
        ]

    def build(self, row: list[Any], built: Built, database: Any) -> Model:
        instance: Model = self._model.__new__(self._model)
        values = _convert(row, self._converters, database)[self._columns]
        instance.__dict__.update(zip(self._names, values, strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        for builder, set_related, set_reverse in self._related:
            related = builder._find_or_build(row, built, database)
            set_related(instance, related)
            if related is not None:
                set_reverse(related, instance)
        return instance

    def _find_or_build(self, row: list[Any], built: Built, database: Any) -> Model | None:
        if row[self._key] is None:
            return None
        key = self, row[self._key]
        if key not in built:
            built[key] = self.build(row, built, database)
        return built[key]
