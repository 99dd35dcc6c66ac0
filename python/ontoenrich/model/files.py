"""Reading and writing the user's files: clear errors, and never half a file."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from ontoenrich.model.errors import OntoenrichError

PathLike = str | os.PathLike[str]


def state_folder() -> Path:
    """For what is remembered about this user's work, across projects."""
    return Path(os.environ.get("ONTOENRICH_STATE") or platformdirs.user_state_dir("ontoenrich"))


def read_bytes(path: PathLike) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise OntoenrichError(f"{path}: cannot be read: {error.strerror}") from error


def check_writable(path: PathLike) -> None:
    """Replacing a file takes only its folder's permission, so the file's own is checked here."""
    target = Path(path)
    try:
        if not target.parent.is_dir():
            raise OntoenrichError(f"{path}: cannot be written: there is no folder {target.parent}")
        if target.is_dir():
            raise OntoenrichError(f"{path}: cannot be written: it is a folder")
        if target.is_file() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise OntoenrichError(f"{path}: cannot be written: it is read-only")
    except OSError as error:
        raise OntoenrichError(f"{path}: cannot be written: {error.strerror}") from error


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft to fill. It replaces `path` in one step, and only if the block succeeds."""
    check_writable(path)
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        if Path(path).is_char_device() or Path(path).is_fifo():
            yield Path(path)  # /dev/stdout and the like are written to, never replaced.
            return
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if not target.exists() or _take_on_rights(draft, target):
            draft.replace(target)
        else:
            _copy_over(draft, target)
    except OSError as error:
        raise OntoenrichError(f"{path}: cannot be written: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def _take_on_rights(draft: Path, target: Path) -> bool:
    """Give the draft the target's owner, group, mode and access list. False if it cannot have that owner."""
    old, new = target.stat(), draft.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except PermissionError:
            return False
    shutil.copystat(target, draft)
    os.utime(draft)
    return True


def _copy_over(draft: Path, target: Path) -> None:
    """Write into a colleague's file. That is not one step, so a whole copy outlives a failure."""
    spare = draft.replace(draft.with_suffix(".new"))
    try:
        shutil.copyfile(spare, target)
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}; its whole new content is in {spare}") from error
    spare.unlink()


def write_bytes(path: PathLike, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)
