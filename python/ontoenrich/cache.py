"""Results of pure functions, kept on disk by content. Losing or damaging an entry costs only time."""

import functools
import hashlib
import os
import platform
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

DEFAULT_LIMIT_MB = 2048
CHECKSUM_BYTES = 32
_LOADED = time.time()


def folder() -> Path:
    return Path(os.environ.get("ONTOENRICH_CACHE") or platformdirs.user_cache_dir("ontoenrich")) / "entries"


@functools.cache
def source_stamp(module_file: str) -> str:
    """A digest of the package that holds a module, so that changed code never meets old entries.

    If a file has changed under this process, no one can tell which code runs, so it equals no other.
    """
    paths: list[Path] = []
    for top, folders, files in os.walk(Path(module_file).parent):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        paths += (Path(top, name) for name in sorted(files) if not name.startswith("."))
    stamp = digest(map(Path.read_bytes, paths))
    is_changed = any(_LOADED < path.stat().st_mtime <= time.time() for path in paths)
    return secrets.token_hex() if is_changed else stamp


@functools.cache
def installation() -> str:
    """Our code, the platform, and the name and version of every library."""
    installed: list[str] = []
    for place in sys.path:
        with suppress(OSError):
            installed += sorted(name for name in os.listdir(place) if name.endswith(".dist-info"))  # noqa: PTH208
    return key(source_stamp(__file__), sys.version, platform.machine(), *installed)


def key(*parts: str | bytes | memoryview) -> str:
    return digest(parts)


def digest(parts: Iterable[str | bytes | memoryview]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        whole.update(hashlib.sha256(data).digest())
    return whole.hexdigest()


def fetch(name: str) -> memoryview | None:
    path = folder() / name
    try:
        stored = memoryview(path.read_bytes())
        path.touch()
    except OSError:
        return None
    data = stored[CHECKSUM_BYTES:]
    return data if stored[:CHECKSUM_BYTES] == bytes.fromhex(key(name, data)) else None


def store(name: str, data: bytes) -> None:
    draft = folder() / f"{name}.{secrets.token_hex(4)}"
    with suppress(OSError):  # A full or read-only disk must not fail the run.
        draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(bytes.fromhex(key(name, data)))
            file.write(data)
        draft.replace(folder() / name)


def remembered(name: str, make: Callable[[], bytes]) -> bytes | memoryview:
    if (stored := fetch(name)) is not None:
        return stored
    store(name, made := make())
    return made


def trim() -> None:
    """Drop the least recently used entries until the rest fit the limit."""
    limit = os.environ.get("ONTOENRICH_CACHE_MB", "")
    room = (int(limit) if limit.isdecimal() else DEFAULT_LIMIT_MB) << 20
    with suppress(OSError):
        for entry in sorted(os.scandir(folder()), key=lambda entry: -entry.stat().st_mtime):
            room -= entry.stat().st_size
            if room < 0:
                Path(entry).unlink()


def size() -> int:
    return sum(path.stat().st_size for path in folder().glob("*"))


def clear() -> None:
    shutil.rmtree(folder(), ignore_errors=True)
