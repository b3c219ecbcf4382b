"""What stays out of an executable. Less to unpack is a quicker start."""

import re

MODULES = [
    *("tkinter", "ssl", "_ssl", "_hashlib", "sqlite3", "unittest", "pydoc", "readline", "curses"),
    *("setuptools", "pkg_resources", "Cython", "cython", "scipy", "pytest", "hypothesis", "mypy"),
    *("numpy.f2py", "numpy.testing", "numpy.random", "numpy.fft", "numpy.polynomial"),
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    *("pygame.mixer", "pygame.mixer_music", "pygame.sndarray", "pygame.midi", "pygame._sdl2"),
    *("pygame.freetype", "pygame._freetype", "pygame.ftfont", "_uuid"),
    *("rich", "IPython", "pandas", "matplotlib", "asyncio", "multiprocessing"),
]
FOR_GUESTS = [
    *("abc", "array", "bisect", "cmath", "collections", "copy", "csv", "dataclasses", "datetime"),
    *("decimal", "enum", "fractions", "functools", "graphlib", "heapq", "itertools", "json"),
    *("logging", "math", "numbers", "operator", "pathlib", "pprint", "queue", "random", "re"),
    *("statistics", "string", "textwrap", "time", "timeit", "typing", "argparse", "__future__"),
]
"""These go in whether or not the program uses them, because people's own files import them."""
SYSTEM_LIBRARY = re.compile(
    # A Linux desktop provides these, and must: they have to match its drivers.
    r"lib(X|xcb\.|wayland|GL|EGL|drm|stdc\+\+|gcc_s)[^/]*\.so[.\d]*"
    # Windows 10 and later use their own C runtime, even beside a packed one.
    r"|(?i:(ucrtbase|api-ms-win-[\w-]+)\.dll)"
)
