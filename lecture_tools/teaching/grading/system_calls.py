"""The sandbox's seccomp filter. It refuses the ways to hold memory that no process is charged for.

The filter is a classic BPF program, as seccomp(2) describes it.
"""

import errno
import platform
import struct

# By machine: its code in <linux/audit.h>, the number of mmap, and those of memfd_create, shmget,
# msgget, semget and socket.
MACHINES = {
    "x86_64": (0xC000003E, 9, (319, 29, 68, 64, 41)),
    "aarch64": (0xC00000B7, 222, (279, 194, 186, 190, 198)),
}
ON_ALL_MACHINES = (425, 447)  # io_uring_setup and memfd_secret
OTHER_NUMBERING = 0x40000000  # x32 has the same calls again, from here on
SHARED_AND_ANONYMOUS = 0x21  # among mmap's flags

LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
NUMBER, MACHINE, FOURTH_ARGUMENT = 0, 4, 40  # where each lies in what the kernel hands over
ALLOW, REFUSE = 0x7FFF0000, 0x00050000 | errno.EPERM


def _step(operation: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", operation, skip_if_so, skip_if_not, value)


def _return_if(test: int, value: int, verdict: int) -> bytes:
    return _step(test, value, skip_if_not=1) + _step(RETURN, verdict)


def _return_unless(value: int, verdict: int) -> bytes:
    return _step(IF_EQUAL, value, skip_if_so=1) + _step(RETURN, verdict)


def refusals() -> bytes:
    """The program, or nothing on a machine whose numbers we don't know."""
    if platform.machine() not in MACHINES:
        return b""
    machine, mmap, refused = MACHINES[platform.machine()]
    steps = [_step(LOAD, MACHINE), _return_unless(machine, REFUSE)]
    steps += [_step(LOAD, NUMBER), _return_if(IF_AT_LEAST, OTHER_NUMBERING, REFUSE)]
    steps += [_return_if(IF_EQUAL, number, REFUSE) for number in (*refused, *ON_ALL_MACHINES)]
    steps += [_return_unless(mmap, ALLOW), _step(LOAD, FOURTH_ARGUMENT)]
    steps += [_step(AND, SHARED_AND_ANONYMOUS), _return_if(IF_EQUAL, SHARED_AND_ANONYMOUS, REFUSE)]
    return b"".join([*steps, _step(RETURN, ALLOW)])
