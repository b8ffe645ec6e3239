"""Files that were chosen together but arrive one by one, and the pupils that they belong to."""

import secrets
import threading
from collections import Counter
from collections.abc import Hashable
from itertools import chain, count

from glunum.classroom.pupils import Naming, PupilNames, PupilOf
from glunum.errors import GlunumError
from glunum.io.clutter import is_clutter, is_named_as_own_output, is_own_output, sidecars_among
from glunum.io.inputs import Input, Warn, names_in

_MOST_BATCHES = 100
_WAY_TO_SETTLE = 'if each folder is one pupil\'s, choose "each subfolder" and add them again'


class Batch:
    def __init__(self, paths: list[str]) -> None:
        unwanted = sidecars_among(paths) | set(filter(is_clutter, paths))
        # What was chosen alone gets its error.
        self.wanted = dict.fromkeys([path for path in paths if path not in unwanted] or paths)
        self.id = secrets.token_urlsafe(8)
        self.uploads: Counter[str] = Counter()
        self.doubted = False

    def passes_over(self, file: Input) -> bool:
        """As on the command line, earlier output is passed over if it came in a folder."""
        name, content = file
        assert isinstance(content, bytes)
        return name not in self.wanted or ("/" in name and is_own_output(name, lambda: content))


class Batches:
    """One browser's. Two batches never share a pupil's name, as it may be two children's."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_id: dict[str, Batch] = {}
        self._owners: dict[str, Hashable] = {}  # of the pupils' names

    def remember(self, batch: Batch) -> str:
        with self._lock:
            self._by_id[batch.id] = batch
            if len(self._by_id) > _MOST_BATCHES:
                del self._by_id[next(iter(self._by_id))]
        return batch.id

    def get(self, id: str) -> Batch:
        if batch := self._by_id.get(id):
            return batch
        raise GlunumError("there is no such batch: add the files again")

    def free_names(self) -> None:
        with self._lock:
            self._owners.clear()

    def namer(self, batch: Batch, file: Input, naming: Naming, warn: Warn) -> PupilOf:
        others = (p for p in batch.wanted if p != file.name and not is_named_as_own_output(p))
        names = PupilNames([*others, *names_in(file)], naming)
        with self._lock:
            if names.doubt and not batch.doubted:
                batch.doubted = True
                warn(f"{names.doubt}: {_WAY_TO_SETTLE}")
            # Phones call every photo image.jpg, even among those chosen together.
            batch.uploads[file.name] += 1
            owner = batch.id, batch.uploads[file.name]
        return lambda name, page: self._claimed(names.of(name, page), owner)

    def _claimed(self, pupil: str, owner: Hashable) -> str:
        with self._lock:
            numbered = chain([pupil], (f"{pupil} ({number})" for number in count(2)))
            return next(name for name in numbered if self._owners.setdefault(name, owner) == owner)
