"""Put the locked version of uv at the given path, using nothing but Python.

Debian and Ubuntu ship Python without pip or venv, so those cannot be relied on.
"""

import hashlib
import io
import platform
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036 - this runs before any environment exists
    sys.exit("Aftergame needs Python 3.11 or later. Name one with: make PYTHON=python3.12 run")

import tomllib

LOCK = Path(__file__).resolve().parents[1] / "uv.lock"
# The musl builds are static, so they run on any Linux.
SYSTEM_TAGS = {"linux": "musllinux", "darwin": "macosx"}


def locked_uv() -> dict[str, Any]:
    packages: list[dict[str, Any]] = tomllib.loads(LOCK.read_text(encoding="utf-8"))["package"]
    return next(package for package in packages if package["name"] == "uv")


def download(uv: dict[str, Any]) -> bytes:
    system, machine = SYSTEM_TAGS.get(sys.platform, sys.platform), platform.machine()
    for wheel in uv["wheels"]:
        if system in wheel["url"] and wheel["url"].endswith(f"_{machine}.whl"):
            with urllib.request.urlopen(wheel["url"], timeout=120) as response:
                content: bytes = response.read()
            if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
                sys.exit("The download of uv does not match its checksum in uv.lock.")
            return content
    raise OSError(f"uv.lock has no uv for {sys.platform} on {machine}")


def download_with_pip(uv: dict[str, Any]) -> bytes:
    """Pip brings its own certificates, which some installations of Python lack."""
    with tempfile.TemporaryDirectory() as folder:
        wanted = ["--only-binary=:all:", f"--dest={folder}", f"uv=={uv['version']}"]
        if subprocess.run([sys.executable, "-m", "pip", "download", "-q", *wanted]).returncode:
            sys.exit("Cannot download uv. Check the internet connection.")
        return next(Path(folder).glob("uv-*.whl")).read_bytes()


def main(target: Path) -> None:
    uv = locked_uv()
    print(f"Fetching uv {uv['version']} into {target.parent}, once.")
    try:
        wheel = download(uv)
    except OSError as error:
        print(f"That failed ({error}); trying with pip.")
        wheel = download_with_pip(uv)
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        program = archive.read(f"uv-{uv['version']}.data/scripts/uv")
    target.parent.mkdir(exist_ok=True)
    # Renamed last, so that an interrupted run leaves nothing that make takes for finished.
    unfinished = target.with_suffix(".part")
    unfinished.write_bytes(program)
    unfinished.chmod(0o755)
    unfinished.replace(target)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
