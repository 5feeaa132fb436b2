"""The serializers that every feature shares, and those that describe error responses."""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import Any

from rest_framework import serializers

from common.stored_text import translate_stored

Step = Callable[[Any], Any]
_PLAIN_TYPES: dict[type, Step] = {
    serializers.BooleanField: bool,
    serializers.CharField: str,
    serializers.IntegerField: int,
}


class StoredText(serializers.CharField):
    """Text that was stored or made in English, and is given in the reader's language."""

    def to_representation(self, value: str) -> str:
        return translate_stored(str(value))


class ObjectSerializer(serializers.Serializer):
    """Shows an object that has every field's attribute, with fewer checks than `Serializer`."""

    getter: Callable[[str], Step] = attrgetter

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return {
            name: None if (value := read(instance)) is None else convert(value)
            for name, read, convert in self._steps
        }

    @cached_property
    def _steps(self) -> list[tuple[str, Step, Step]]:
        return [(name, self._reader(each), _converter(each)) for name, each in self.fields.items()]

    def _reader(self, field: serializers.Field) -> Step:
        path = field.source_attrs
        return self.getter(path[0]) if len(path) == 1 else field.get_attribute


class DictSerializer(ObjectSerializer):
    """Does the same for a dict that has every field's key."""

    getter = itemgetter


def _converter(field: serializers.Field) -> Step:
    if isinstance(field, serializers.ListField) and type(field.child) in _PLAIN_TYPES:
        return list
    return _PLAIN_TYPES.get(type(field), field.to_representation)


class Finding(serializers.Serializer):
    row = serializers.IntegerField(help_text="As numbered in the file.")
    column = serializers.CharField(allow_null=True)
    code = serializers.CharField()
    message = StoredText()


class AffectedEntry(serializers.Serializer):
    entry = serializers.IntegerField()
    player = serializers.IntegerField()
    name = serializers.CharField(help_text="In doubles, the team's.")


class AwardChange(AffectedEntry):
    before = serializers.FloatField(allow_null=True, help_text="Null for none.")
    after = serializers.FloatField(allow_null=True)


class CorrectionEffects(serializers.Serializer):
    sentences = serializers.ListField(
        child=serializers.CharField(), help_text="For a person. Empty if nothing else changes."
    )
    status_before = serializers.CharField(help_text="The tournament's.")
    status_after = serializers.CharField()
    winners_before = AffectedEntry(many=True, help_text="Several if they share first place.")
    winners_after = AffectedEntry(many=True)
    places = AwardChange(many=True, help_text="Only final ones, and only those that change.")
    prize_cents = AwardChange(many=True, help_text="Likewise, from all pots together.")
    season = serializers.IntegerField(allow_null=True)
    season_points = AwardChange(many=True, help_text="Likewise, from this tournament.")
    undone_re_entries = AffectedEntry(many=True)


class Problem(serializers.Serializer):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable: branch on this.")
    detail = serializers.CharField(help_text="For a person to read.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()), help_text="Messages by field."
    )
    version = serializers.IntegerField(required=False, help_text="With `stale_version`.")
    matches = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="Those in the way, as with `would_void` or `would_break_up`.",
    )
    effects = CorrectionEffects(
        required=False, help_text="With `would_void` or `would_change`, for a correction."
    )
    alternatives = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="With `no_room`, which are possible of: `reopen`, `replace`, `side_event` and "
        "`single_match`.",
    )
    problem_count = serializers.IntegerField(required=False, help_text="With `bad_rows`.")
    problems = Finding(many=True, required=False, help_text="With `bad_rows`.")
