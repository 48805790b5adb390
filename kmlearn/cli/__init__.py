"""The `kmlearn` command."""

import os
import signal
import sys
from collections.abc import Sequence

from kmlearn.cli.parser import create_parser
from kmlearn.reports.encoding import enable_transliteration
from kmlearn.workspace import UsageError

EXIT_USAGE_ERROR = 2
EXIT_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command in `arguments`, or in `sys.argv`, and return its exit code."""
    enable_transliteration(sys.stdout, sys.stderr)
    install_termination_handlers()
    try:
        options = vars(create_parser().parse_args(arguments))
        return options.pop("run")(**options)
    except BrokenPipeError:  # The reader, such as `head`, has closed the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (UsageError, OSError) as error:
        print(f"kmlearn: {format_error(error)}", file=sys.stderr)
        return EXIT_USAGE_ERROR
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED


def install_termination_handlers() -> None:
    """Raise KeyboardInterrupt on each termination signal, so that workers and servers are closed.

    Windows terminates a process without a signal. There a worker exits when its input closes.
    """
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform == "win32":
        signals = [signal.SIGBREAK]
    else:
        signals = [signal.SIGTERM, signal.SIGHUP]
    for signal_number in signals:
        if signal.getsignal(signal_number) == signal.SIG_DFL:  # nohup's SIG_IGN stays.
            signal.signal(signal_number, signal.default_int_handler)


def format_error(error: Exception) -> str:
    """Return the message for `error`, with the path if it is an OSError."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename2 or error.filename}: {error.strerror}."
    return str(error)
