"""Why an address could not be listened on, in the same words on every system."""

import errno

_NOT_HERE = "this machine has no such address"
# asyncio of Python 3.12 drops that error's number.
_CAUSES = {errno.EADDRINUSE: "Address already in use", errno.EADDRNOTAVAIL: _NOT_HERE, None: _NOT_HERE}


def cause_of(error: OSError | ValueError) -> str:
    if isinstance(error, OSError):
        return _CAUSES.get(error.errno) or str(error.strerror)
    return "not a host name"
