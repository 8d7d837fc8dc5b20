"""Timer resolution. On Windows, a wait lasts a multiple of 15.6 ms unless the process asks for better."""

import ctypes
import sys

_PROCESS_POWER_THROTTLING = 4
_THROTTLING_VERSION = 1
_IGNORE_TIMER_RESOLUTION = 4


def request_fine_timers() -> None:
    """Asks for timers of 1 ms until the process ends. Other systems have them already."""
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)
        # Windows 11 would ignore that for a process with no visible window. Older versions refuse this call.
        state = (ctypes.c_uint32 * 3)(_THROTTLING_VERSION, _IGNORE_TIMER_RESOLUTION, 0)
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetProcessInformation(
            this_process, _PROCESS_POWER_THROTTLING, state, ctypes.sizeof(state)
        )
