"""Limits a process's memory, and ties the processes that it starts to its own life."""

import os
import sys
from contextlib import suppress

if sys.platform == "win32":
    import ctypes
    import struct

    _PROCESS_MEMORY, _KILL_ON_CLOSE, _EXTENDED_LIMITS = 0x100, 0x2000, 9

    def impose(megabytes: int) -> None:
        """Join a job object, which Windows closes when this process ends."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        flags = _PROCESS_MEMORY | _KILL_ON_CLOSE
        # The fields are those of JOBOBJECT_EXTENDED_LIMIT_INFORMATION.
        basic = (0, 0, flags, 0, 0, 0, 0, 0, 0)
        limits = struct.pack("qqINNINII6Q4N", *basic, *[0] * 6, megabytes << 20, 0, 0, 0)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 is this process.

    def end_all() -> None:
        os._exit(0)

else:
    import resource
    import signal

    def impose(megabytes: int) -> None:
        for limit, most in ((resource.RLIMIT_DATA, megabytes << 20), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # A lower limit is already in force.
                resource.setrlimit(limit, (most, most))

    def end_all() -> None:
        with suppress(OSError):
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)
