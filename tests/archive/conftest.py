import pytest

from archive.services import validating
from games.records.judging import Judgement
from games.records.reading import read_record


@pytest.fixture
def send(monkeypatch):
    """Upload a file and validate it here and now. `test_uploading` has the real workers."""
    monkeypatch.setattr(
        validating, "call_apart_gently", lambda seconds, _, contents: judged(contents)
    )

    def upload(member, content, name="match.mat"):
        record_id = member.upload("/records/", content, name=name).ok()["id"]
        validating.validate([record_id])
        return f"/records/{record_id}/"

    return upload


def judged(contents):
    return [Judgement.of(read_record(content)) for content in contents]
