"""Take a member's name out of the uploaded files."""

from django.db.models import Q

from archive.models import Record
from club.erasing import Eraser
from club.models import Player
from games.records.reading import read_record
from games.records.writers.mat import write_mat


def erase_from_records(player: Player, eraser: Eraser) -> None:
    """A linked record is written again without the name. Any other that may hold it goes."""
    theirs = Record.objects.filter(Q(left=player) | Q(right=player) | Q(uploaded_by=player))
    naming = [
        record_id
        for record_id, name, report in Record.objects.values_list("id", "file_name", "report")
        if _holds_the_name(eraser, name, report.get("event", ""), *report.get("players") or ())
    ]
    affected = Record.objects.filter(Q(id__in=naming) | Q(id__in=theirs.values("id")))
    affected.filter(left=None).only("id").delete()
    for record_id in list(affected.values_list("id", flat=True)):
        _rewrite(Record.objects.select_related("left", "right").get(pk=record_id), eraser)


def _holds_the_name(eraser: Eraser, *texts: str) -> bool:
    return any(eraser.in_text(text) != text for text in texts)


def _rewrite(record: Record, eraser: Eraser) -> None:
    """Under the club's names, as the file's may be a nickname that the eraser does not know."""
    match = read_record(bytes(record.content)).match
    assert match is not None
    left, right = (player.name for player in (record.left, record.right) if player)
    match.terms.players, match.terms.event = (left, right), eraser.in_text(match.terms.event)
    record.content = write_mat(match).encode()
    record.size, record.file_name = len(record.content), f"record-{record.pk}.mat"
    record.report = read_record(record.content).report.as_json() | {"status": record.status}
    record.save()
