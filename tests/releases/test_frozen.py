"""What a release stored, and the migrations that it ran, are never changed."""

import hashlib
from pathlib import Path

import pytest
from django.apps import apps

from operations.backups import file_format
from tests.support.processes import ROOT
from tests.support.releases import RELEASES

# Add a line when a release is cut. Never change one.
DIGESTS = {
    "0.1.0": "11c78dca1a0ee7a1a06b37b7a498ee5085e4826889ab39510d54b189cf68588e",
    "0.2.0": "de1df32497f6d3a138d76c3b0cab5be6c89b5b747609de10a65ca1fabb1df9d8",
}


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_release_is_as_it_was_cut(release):
    with (release / "club.backup").open("rb") as source:
        applied = file_format.verify(source).migrations
    folders = {app.label: Path(app.path) for app in apps.get_app_configs()}
    ours = {label for label in folders if folders[label].parent == ROOT}
    migrations = [folders[app] / f"migrations/{name}.py" for app, name in applied if app in ours]
    files = [*sorted(release.glob("[a-z]*")), *migrations]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    assert digest == DIGESTS.get(release.name)
