"""The optional sources that a task goes without if they are missing."""

from data_pipelines.locations import data_root
from data_pipelines.sources.handwriting_sources import EVERY_SET, present
from data_pipelines.sources.symbol_sources import (
    OPEN_PICTURE_SOURCES,
    OPEN_STROKE_SOURCES,
    source_path,
)
from data_pipelines.synthetic.pen.handwriting import TRACED_SOURCES
from data_pipelines.tasks.lines import GeneratedLines
from data_pipelines.tasks.overlapped import OverlappedDigits
from data_pipelines.tasks.pages import GeneratedPages
from data_pipelines.tasks.task import Task


def missing_sources(task: Task) -> list[str]:
    """Their paths within the data folder."""
    if isinstance(task, OverlappedDigits):
        return _missing_symbols(OPEN_STROKE_SOURCES + OPEN_PICTURE_SOURCES)
    if isinstance(task, GeneratedLines | GeneratedPages):
        sets = [f"handwriting/{name}.zip" for name in EVERY_SET if name not in present(EVERY_SET)]
        return _missing_symbols(OPEN_STROKE_SOURCES + TRACED_SOURCES) + sets
    return []


def _missing_symbols(sources: tuple[str, ...]) -> list[str]:
    paths = dict.fromkeys(map(source_path, sources))
    return [path.relative_to(data_root()).as_posix() for path in paths if not path.exists()]
