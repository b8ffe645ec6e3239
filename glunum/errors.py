"""Failures that a user can mend, as opposed to bugs."""

import os
import sys
from collections.abc import Callable


class GlunumError(Exception):
    """Its message is one line that names the cause."""


class PictureError(GlunumError):
    """A picture or PDF could not be opened."""


class ModelError(GlunumError):
    """A model is missing, damaged or of the wrong kind."""


class SheetError(GlunumError):
    """A blank sheet or its key cannot be used."""


def run_command(command: Callable[[], int | None]) -> int:
    """Run a command's body, turning expected failures into one line and an exit status."""
    try:
        return command() or 0
    except BrokenPipeError:
        # Or Python would try again on its way out, and complain.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 1
    except (GlunumError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
