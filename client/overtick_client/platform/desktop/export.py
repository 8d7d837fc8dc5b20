"""Files that the player asks for, such as the lab's table. They go into the data folder."""

from itertools import count
from pathlib import Path

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.files.home import data_dir


def export_file(name: str, content: bytes) -> str:
    """An earlier file of that name is kept."""
    stem, suffix = Path(name).stem, Path(name).suffix
    paths = (data_dir() / "exports" / f"{stem}-{number}{suffix}" for number in count(1))
    try:
        path = next(path for path in paths if not path.exists())
        write_atomically(path, content)
    except OSError as error:
        raise UserError(f"Could not save {name}: {error.strerror}.") from error
    return str(path)
