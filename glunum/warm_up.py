"""Starting the runtime before the first page, without its announcements."""

from glunum.quiet import native_logs_hidden
from glunum.vision.runtime import Model


def warm_up(model: Model) -> None:
    with native_logs_hidden():
        model.run.warm_up()
