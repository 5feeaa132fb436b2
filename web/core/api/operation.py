"""`Operation`, the declaration of a route that is both enforced and published as OpenAPI."""

import functools
import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from http import HTTPStatus
from types import MethodType
from typing import Any

import msgspec
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder
from rest_framework.views import APIView

from club.models import Scope
from club.services.idempotency import create_once
from common.errors import Malformed
from web.core.api import access, schema, scopes
from web.core.api.access import Condition, never
from web.core.api.bodies import (
    Body,
    read_body,
    read_query,
    refuse_unknown_parameters,
    shared_serializer,
)
from web.core.api.claims import ClaimCondition
from web.core.api.paging import Page, PageQuery
from web.core.api.uploads import CHECK_ACCESS_ONLY, File, Upload, read_upload
from web.core.api.work_limit import charge_for_work
from web.core.languages import activate_for_api


class RequestPool(Enum):
    """The server's pools of threads. A request waits only behind others in its own."""

    MOVES = auto()
    BOARD = auto()  # what a player has to read while their clock runs
    DESK = auto()
    CHANGES = auto()
    READING = auto()
    STREAMS = auto()  # their checks, of which thousands can fall due at once


class Endpoint(APIView):
    """The base class of API views. Each handler is decorated with an `Operation`."""

    http_method_names = ["get", "head", "post", "put", "patch", "delete"]

    def perform_authentication(self, request: Request) -> None:
        """Put off authentication until a route needs it.

        That way a revoked token does not block signing in again.
        """


@dataclass(frozen=True)
class Operation:
    """A decorator that declares a route's access, input, output and refusals.

    The method is passed a validated `body` and `query`, and returns a plain object for `returns`
    to serialize.
    """

    name: str
    summary: str
    access: access.Access
    # The narrowest token that will do. Only a GET for any reader gets less than `full` unasked.
    scope: Scope | None = None
    more_with_token: bool = False  # whether a route that is open to anyone shows members more
    visitors: bool = False  # whether a guest's token will do where a token is needed
    # When to admit a member whom suspension, or a private club's wait for approval, would shut out.
    unapproved: Condition = never
    claims: ClaimCondition | None = None  # when to admit a phone that came in by a room's code
    body: type[Body] | type[Upload] | None = None
    query: type[serializers.Serializer] | None = None
    headers: Sequence[OpenApiParameter] = ()
    returns: type[serializers.Serializer] | Page | OpenApiResponse | None = None
    status: int = 200
    refusals: Mapping[int, str] = field(default_factory=dict)  # the codes, beyond the usual
    # Slow work, such as hashing, that must come before any transaction. It replaces `body`.
    prepare: Callable[[Request, dict[str, Any]], Any] | None = None
    # Slow work that must come after every transaction, and before the answer, a retry's too.
    finish: Callable[[], None] | None = None
    pool: RequestPool | None = None  # the desk's if it is for staff, and otherwise by its method
    costly: bool = False  # whether its work counts against the caller's share of the server's time

    @property
    def is_for_staff(self) -> bool:
        return self.access in (access.Access.STAFF, access.Access.DIRECTOR)

    @property
    def upload(self) -> type[Upload] | None:
        return self.body if self.body and issubclass(self.body, Upload) else None

    @property
    def creates(self) -> bool:
        return self.status == HTTPStatus.CREATED or self.upload is not None

    @functools.cached_property
    def query_names(self) -> list[str]:
        """Return the names that the query may have. An upload's fields may be sent there too."""
        paging = PageQuery if isinstance(self.returns, Page) else None
        shapes: list[type[serializers.Serializer] | None] = [self.query, paging, self.upload]
        return [name for shape in shapes if shape for name in shape().get_fields()]

    def __call__(self, method: Callable[..., Any]) -> "Handler":
        only_reads = method.__name__ == "get" and self.access is access.Access.READER
        operation = replace(self, scope=self.scope or (Scope.READ if only_reads else Scope.FULL))
        handler = HANDLERS[self.name] = Handler(operation, method)
        schema.document_operation(operation, handler)
        return handler


class Handler:
    """An endpoint's method, wrapped so that it runs only as its `operation` declares."""

    def __init__(self, operation: Operation, method: Callable[..., Any]) -> None:
        functools.update_wrapper(self, method)
        self.operation = operation
        self._method = method

    def __get__(self, view: APIView | None, owner: type) -> Callable[..., HttpResponseBase]:
        return self if view is None else MethodType(self, view)

    def __call__(self, view: APIView, request: Request, **ids: int) -> HttpResponseBase:
        activate_for_api(request)
        with self._charge(request):
            self.require_access(request, **ids)
            if request.META.get("QUERY_STRING"):
                refuse_unknown_parameters(request, self.operation.query_names)
            if request.META.get(CHECK_ACCESS_ONLY):
                return HttpResponse(status=HTTPStatus.CONTINUE)
            return self._answer(view, request, ids)

    def read(self, request: Request, whole: bool, **ids: int) -> Any:
        """Return the answer as data, for a page. With `whole`, a list is not cut into pages."""
        with self._charge(request):
            self.require_access(request, **ids)
            result = self._method(None, request, **ids, **self._read(request))
            if whole and isinstance(self.operation.returns, Page):
                return self.operation.returns.whole(result)
            return self._shown(result, request)

    def require_access(self, request: Request, **ids: int) -> None:
        access.require_access(self.operation, request, ids)

    def _charge(self, request: Request) -> AbstractContextManager[None]:
        return charge_for_work(request) if self.operation.costly else nullcontext()

    def _answer(self, view: APIView, request: Request, ids: access.Ids) -> HttpResponseBase:
        operation = self.operation
        key = _idempotency_key(request) if operation.creates else None
        given = self._read(request)
        sent = given.get("body")
        if operation.prepare:
            given["body"] = operation.prepare(request, given["body"])

        def answer() -> Any:
            return self._method(view, request, **ids, **given)

        if isinstance(operation.returns, OpenApiResponse):
            own_response: HttpResponseBase = answer()
            return own_response
        if key is None:
            return self._respond(self._render(answer(), request))
        caller = None if operation.access is access.Access.ANYONE else access.caller(request)
        identity = _request_fingerprint(request, sent if operation.upload else None)
        if caller and (expiry := scopes.expiry_of(request)):
            # Or it could fetch the lasting token that another one made with the same key.
            identity += expiry.isoformat().encode()
        receipt = create_once(caller, key, identity, lambda: self._render(answer(), request))
        return self._respond(receipt)

    def _read(self, request: Request) -> dict[str, Any]:
        operation = self.operation
        given: dict[str, Any] = {}
        if operation.query:
            given["query"] = read_query(request, operation.query)
        if operation.upload:
            given["body"] = read_upload(request, operation.upload)
        elif operation.body and issubclass(operation.body, Body):
            given["body"] = read_body(request, operation.body)
        return given

    def _render(self, result: Any, request: Request) -> bytes:
        return render_json(self._shown(result, request))

    def _shown(self, result: Any, request: Request) -> Any:
        returns = self.operation.returns
        if isinstance(returns, Page):
            return returns.of(result, request)
        return shared_serializer(returns).to_representation(result) if callable(returns) else None

    def _respond(self, content: bytes) -> HttpResponse:
        if self.operation.finish:
            self.operation.finish()
        status = self.operation.status
        response = HttpResponse(content, status=status, content_type="application/json")
        response["Cache-Control"] = "no-store"
        return response


HANDLERS: dict[str, Handler] = {}  # by the name of their operation


def operation_of(view: Callable[..., Any], method: str) -> Operation | None:
    """Return the operation with which a URL pattern's view answers this HTTP method, if any."""
    handler = getattr(getattr(view, "view_class", None), method.lower(), None)
    return handler.operation if isinstance(handler, Handler) else None


def render_json(data: Any) -> bytes:
    """Return the data as JSON, or no body at all for None."""
    return b"" if data is None else msgspec.json.encode(data, enc_hook=_plain)


def _plain(value: object) -> object:
    """Return a value that msgspec does not know, such as a lazy translation, as one it does."""
    return str.__str__(value) if isinstance(value, str) else JSONEncoder().default(value)


def _idempotency_key(request: Request) -> str | None:
    key: str | None = request.headers.get("Idempotency-Key")
    if key is not None and not re.fullmatch(schema.IDEMPOTENCY_KEY_PATTERN, key):
        raise Malformed("Idempotency-Key", _("An Idempotency-Key is 1 to 255 ASCII characters."))
    return key


def _request_fingerprint(request: Request, form: dict[str, Any] | None) -> bytes:
    """Return bytes that identify a request, to compare it with an idempotent retry.

    They are the same even if the client orders or spaces the body differently.
    """
    body = form or json.loads(request.body or b"{}")
    return json.dumps([request.path, body], sort_keys=True, default=_as_text).encode()


def _as_text(value: object) -> str:
    """Return a form's value that JSON has no type for, such as a file or a date, as text."""
    return value.digest() if isinstance(value, File) else str(value)
