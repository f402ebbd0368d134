"""Runs under limits that a process can set on itself, and that therefore need a child."""

import ctypes
import os
import resource

from tests.runs.kills import Piece, run

_CAPABILITIES_VERSION = 0x20080522


def run_until_disk_is_full(tell, settings):
    def fill(piece):
        if piece == Piece("a", 3):
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    return run(lambda note: None, "react", settings, "t", fill)


def run_bound_by_permissions(tell, settings):
    if os.geteuid() == 0:
        # Root ignores permissions until it gives up its capabilities.
        header, none = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, none) == 0
    return run(lambda note: None, "react", settings, "t")
