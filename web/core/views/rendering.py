"""Rendering a page with the context and the security headers that every page has."""

import re
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils import timezone

from web.core.views.viewer import Viewer

_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
    ]
)
_THEMES = ("light", "dark")
# A user's text can pose as neither, because its quotes and its < are escaped.
_CSRF_TOKEN = re.compile(rb'(?:(?<="csrf-token" content=")|(?<="csrfmiddlewaretoken" value="))\w+')
_NO_CSRF_TOKEN = b"<csrf-token>"


def render_page(viewer: Viewer, template: str, status: int = 200, **context: Any) -> HttpResponse:
    request = viewer.request
    theme = request.COOKIES.get("theme")
    context |= {
        "viewer": viewer,
        "club": viewer.club,
        "page_links": viewer.club.page_links_for(viewer.player),
        "request": request,
        "section": request.path.split("/")[1],
        "theme": theme if theme in _THEMES else "",
    }
    with timezone.override(viewer.club.zone):
        return with_security_headers(render(request, template, context, status=status))


def without_csrf_token(page: HttpResponse) -> bytes:
    """Return a page's content with a gap for the token, to be given to many by `page_from`."""
    return _CSRF_TOKEN.sub(_NO_CSRF_TOKEN, page.content)


def page_from(content: bytes, request: HttpRequest) -> HttpResponse:
    own = content.replace(_NO_CSRF_TOKEN, get_token(request).encode())
    return with_security_headers(HttpResponse(own))


def content_security_policy(framed_by: Sequence[str] = ("'none'",)) -> str:
    return f"{_POLICY}; frame-ancestors {' '.join(framed_by)}"


def with_security_headers(response: HttpResponse) -> HttpResponse:
    response["Content-Security-Policy"] = content_security_policy()
    response["Cache-Control"] = "no-store"
    return response
