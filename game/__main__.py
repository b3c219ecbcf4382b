"""`python -m game`, and the entry point of the executables."""

import sys

from core.guest import FLAG

if sys.argv[1:] == [FLAG]:
    from core.guest import child

    child.main()
else:
    from game.cli import main

    sys.exit(main())
