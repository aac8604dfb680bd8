"""Stopping at once on Ctrl-C or SIGTERM, and saying what was saved.

The program does not raise KeyboardInterrupt: numba and imports can swallow it or turn it into
another error, and it waits for compiled code. A results folder is valid at every moment, so the
process can simply end.
"""

import os
import signal
import socket
import threading
import time
from collections.abc import Callable

from paletti_sim.store.disk import discard_unfinished

INTERRUPTED = 130
_STANDARD_ERROR = 2
_MAIN_THREAD_GRACE_SECONDS = 0.1
# Takes a progress bar off the terminal, and brings back the cursor that it hid.
_CLEAR_BAR = "\r\x1b[2K\x1b[?25h"


def nothing_saved() -> str:
    return "No new games were saved, and none were lost."


_saved: Callable[[], str] = nothing_saved
_goes_on = True
_ending = threading.Lock()


def if_stopped_say(saved: Callable[[], str], *, goes_on: bool = True) -> None:
    """Set the last words. Any thread may call `saved` at any moment, so it must take no lock."""
    global _saved, _goes_on
    _saved, _goes_on = saved, goes_on


def last_words(first_step: str = "", asked_by: str = "command") -> str:
    aim = "go on" if _goes_on else "start over"
    return f"{_saved()} To {aim}, {first_step}run the same {asked_by} again."


def stop_on_signals() -> None:
    """Make Ctrl-C and SIGTERM end the process at once. Only for a process that is ours alone."""
    # A shell starts background jobs with SIGINT ignored, and means it.
    stops = [s for s in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(s) != signal.SIG_IGN]
    for stop in stops:
        signal.signal(stop, lambda _number, _frame: _end())
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.fileno(), warn_on_full_buffer=False)

    def watch() -> None:
        """Stop from another thread, as the main one may be inside the compiler for seconds."""
        with heard, told:
            while heard.recv(1)[0] not in stops:
                pass
            time.sleep(_MAIN_THREAD_GRACE_SECONDS)
            _end()

    threading.Thread(target=watch, name="paletti-signals", daemon=True).start()


def _end() -> None:
    if not _ending.acquire(blocking=False):
        return
    try:
        has_bar = os.isatty(_STANDARD_ERROR) and os.environ.get("TERM") != "dumb"
        message = f"{_CLEAR_BAR if has_bar else ''}Interrupted. {last_words()}\n"
        os.write(_STANDARD_ERROR, message.encode(errors="replace"))
        discard_unfinished()
    finally:
        os._exit(INTERRUPTED)
