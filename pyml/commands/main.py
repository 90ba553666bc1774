"""The entry point of the `pyml` command. It imports nothing slow before it can handle Ctrl-C."""

import io
import os
import sys
from collections.abc import Sequence

INTERRUPTED_STATUS, CLOSED_PIPE_STATUS = 130, 141  # As a shell reports SIGINT and SIGPIPE.


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may lack a user's characters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from pyml.commands.dispatch import run_command

        try:
            return run_command(argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS
    except ImportError as error:  # A compiled module reports Ctrl-C during its import like this.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return INTERRUPTED_STATUS
        raise
    except BrokenPipeError:
        # Python flushes again as it exits, and would report the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE_STATUS
