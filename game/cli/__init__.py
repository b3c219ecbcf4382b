"""The `astar-lab` command."""

import sys
from collections.abc import Sequence

from core import kernels
from core.errors import LabError
from game.cli import console, launch, parser

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, or open the window. Return the exit status."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    no_console = not console.connect() and not (words and words[0] in parser.COMMANDS)
    try:
        with console.guarded():
            options = parser.parse(words)
        if options.run is launch.window:
            no_console |= console.release_console()
        if not kernels.are_built() and sys.stderr and sys.stderr.isatty():
            console.complain(f"astar-lab: warning: it was not compiled. {kernels.NOT_BUILT}")
        with console.guarded():
            status: int = options.run(options)
        return status
    except LabError as error:
        console.complain(f"astar-lab: {error}")
        if no_console:
            console.alert(str(error))
        return BAD_INPUT
    except console.ReaderLeft:
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if not no_console:
            raise
        console.alert(f"Something unexpected went wrong: {error!r}", error)
        return BAD_INPUT
