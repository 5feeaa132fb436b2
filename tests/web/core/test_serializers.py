from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy
from rest_framework.serializers import Serializer

from web import urls  # noqa: F401 - so that every serializer exists
from web.core.api.operation import render_json
from web.core.api.serializers import ObjectSerializer


def kinds_of(base):
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_no_serializer_remembers_anything_since_requests_share_them():
    ours = [kind for kind in kinds_of(Serializer) if kind.__module__.startswith("web.")]
    ours.remove(ObjectSerializer)  # it keeps only how to read its own fields
    assert ours
    for kind in ours:
        assert not [name for name, part in vars(kind).items() if isinstance(part, cached_property)]


def test_json_has_lazy_and_safe_text_as_text_and_no_answer_has_no_body():
    assert render_json([gettext_lazy("Bye"), SafeString("<é>")]) == '["Bye","<é>"]'.encode()
    assert render_json(None) == b""
