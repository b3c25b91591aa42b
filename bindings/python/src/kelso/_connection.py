"""A running `kelso query`, and the matching of its answers to their requests."""

import contextlib
import itertools
import json
import logging
import operator
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple, SupportsIndex, cast

from kelso._answers import Record
from kelso._errors import EngineError, RequestError

# A process group of its own keeps Ctrl-C from the program, so the engine outlives an interrupted call.
if sys.platform == "win32":
    _DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
else:
    _DETACHED: dict[str, Any] = {"start_new_session": True}

# On Windows, Ctrl-C is heard only between waits.
_WAIT_SECONDS = 0.1
_LAST_WORDS = 10  # lines


def _plain(value: object) -> int:
    """Let NumPy's integers through."""
    with contextlib.suppress(TypeError):
        return operator.index(cast(SupportsIndex, value))
    raise TypeError(f"an argument is a string, a number or a list of strings, not {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), default=_plain, check_circular=False).encode


class Ticket(NamedTuple):
    """A request that was sent. Its box gets the answer, or None if the program ends first."""

    id: str
    box: SimpleQueue[Record | None]


class Connection:
    """Any thread may use it. It needs no lock, as a dict and a buffered pipe have their own."""

    def __init__(self, command: list[str]) -> None:
        try:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **_DETACHED)
        except OSError as error:
            raise EngineError(f"cannot start {command[0]}: {error.strerror}") from error
        self._requests = cast(IO[bytes], self.process.stdin)
        self._owner = os.getpid()
        self._ids = itertools.count()
        self._waiting: dict[str, Ticket] = {}
        self._failure: str | None = None
        self._last_words: list[str] = []
        self._messages = threading.Thread(target=self._read_messages, name="kelso messages", daemon=True)
        self._answers = threading.Thread(target=self._read_answers, name="kelso answers", daemon=True)
        self._messages.start()
        self._answers.start()

    def ask(self, request: Record) -> Record:
        """Return a request's answer. If the wait is interrupted, so is the search."""
        ticket = self.ticket()
        try:
            self.send([(ticket, request)])
            return self.receive(ticket)
        finally:
            self.cancel([ticket])

    def ticket(self) -> Ticket:
        return Ticket(str(next(self._ids)), SimpleQueue())

    def send(self, requests: Iterable[tuple[Ticket, Record]]) -> None:
        if os.getpid() != self._owner:
            raise EngineError("this engine belongs to another process: start one in each")
        lines = []
        for ticket, request in requests:
            # The id goes first, so that even a request that is too long is refused under it.
            lines.append(_encode({"id": ticket.id, **request}))
            self._waiting[ticket.id] = ticket
        # Only now: either the failure is seen here, or the reader sees the tickets.
        if self._failure:
            raise EngineError(self._failure)
        if lines:
            self._write(lines)

    def receive(self, ticket: Ticket) -> Record:
        while True:
            try:
                answer = ticket.box.get(timeout=_WAIT_SECONDS)
            except Empty:
                continue
            if answer is None:
                raise EngineError(self._failure)
            if "error" in answer:
                raise RequestError(answer["error"])
            return answer

    def cancel(self, tickets: Iterable[Ticket]) -> None:
        """End those that are not answered yet, and drop their answers."""
        lines = [_encode({"id": t.id, "op": "cancel"}) for t in tickets if self._waiting.pop(t.id, None)]
        if lines and os.getpid() == self._owner:
            self._write(lines)

    def close(self) -> None:
        if os.getpid() != self._owner:
            return
        self._failure = self._failure or "the engine is closed"
        self.process.kill()  # it has nothing to save
        # The garbage collector may call this on any thread.
        if threading.current_thread() not in (self._answers, self._messages):
            self._answers.join()

    def _write(self, lines: list[str]) -> None:
        # The first line feed ends any line that Ctrl-C cut short. If the program is gone, the reader tells why.
        with contextlib.suppress(OSError, ValueError):
            self._requests.write("\n".join(["", *lines, ""]).encode())
            self._requests.flush()

    def _read_answers(self) -> None:
        try:
            with cast(IO[bytes], self.process.stdout) as lines:
                for line in lines:
                    if not line.endswith(b"\n"):
                        break
                    answer = json.loads(line.decode())
                    if ticket := self._waiting.pop(answer["id"], None):
                        ticket.box.put(answer)
        except (ValueError, LookupError, TypeError):
            self._failure = f"the program does not speak Kelso's query protocol: it wrote {line[:80]!r}"
            self.process.kill()
        finally:
            self._end()

    def _read_messages(self) -> None:
        with cast(IO[bytes], self.process.stderr) as lines:
            for line in lines:
                text = line.decode(errors="replace").rstrip()
                if text.startswith("warning: "):
                    logging.getLogger("kelso").warning(text.removeprefix("warning: "))
                elif len(self._last_words) < _LAST_WORDS:
                    self._last_words.append(text)

    def _end(self) -> None:
        code = self.process.wait()
        self._messages.join()
        self._failure = self._failure or "\n".join([f"the kelso program ended with code {code}", *self._last_words])
        for ticket in self._waiting.copy().values():
            ticket.box.put(None)
        with contextlib.suppress(OSError):
            self._requests.close()
