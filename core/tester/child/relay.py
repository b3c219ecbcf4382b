"""Passes each trial to a command as a line of JSON, and reads its path from a line of JSON."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from core.errors import LabError
from core.guest.child import Host
from core.tester.child import results

FIRST_START, LATER_START = 2.5, 1.0
"""A program has this many more seconds for its first answer."""
LONGEST_LINE = 1 << 16


class _Program:
    def __init__(self, command: str) -> None:
        words = command if sys.platform == "win32" else shlex.split(command)
        environment, pipe = dict(os.environ), subprocess.PIPE
        if getattr(sys, "frozen", False):  # Our own libraries must not be loaded into theirs.
            environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
        try:
            self.process: Any = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, env=environment
            )
        except OSError as error:
            raise LabError(f"it could not be started: {error.strerror}") from error
        self.answers: SimpleQueue[list[Any]] = SimpleQueue()
        self.complaint = ""
        self.has_answered = False
        self._complaints = Thread(target=self._read_errors, daemon=True)
        self._complaints.start()
        Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        """Queue each line that is an answer, in a list, and then an empty list. Skip the others."""
        while line := self.process.stdout.readline(LONGEST_LINE):
            with suppress(ValueError, RecursionError):
                value = json.loads(line)
                is_answer = isinstance(value, list | dict | None) or value is False or value == -1
                if is_answer and self.answers.qsize() < 100:
                    self.answers.put([value])
        self.answers.put([])

    def _read_errors(self) -> None:
        while data := self.process.stderr.read1(LONGEST_LINE):
            self.complaint = (self.complaint + data.decode(errors="replace"))[-200:]

    def ask(self, line: str, seconds: float, to_start: float, last: bool) -> list[Any] | None:
        """Return the answer in a list. That is empty if the program ended, and None if late."""
        with suppress(OSError):
            self.process.stdin.write(f"{line}\n".encode())
            self.process.stdin.flush()
            if last:
                self.process.stdin.close()
        try:
            return self.answers.get(timeout=seconds + to_start * (not self.has_answered))
        except Empty:
            return None

    def end(self) -> str:
        self.process.kill()
        self._complaints.join(0.2)
        return " ".join(self.complaint.split())


def serve(host: Host) -> None:
    command, _ = host.receive()
    program, one_each, ever = _Program(command), False, False
    host.send(({}, [], []))
    while True:
        fields, (rows, start, goal), seconds, _ = host.receive()
        host.allow(2 * (seconds + FIRST_START) + 1)
        maze = [[fields["wall"] if mark == "#" else fields["floor"] for mark in r] for r in rows]
        size = {"width": len(rows[0]), "height": len(rows)}
        line = json.dumps({"maze": maze, **size, "start": start, "goal": goal})
        to_start = LATER_START if ever else FIRST_START
        answer = program.ask(line, seconds, to_start, one_each)
        # It may read one line and end, or print nothing until its input has ended.
        if (answer == [] and program.has_answered) or (answer is None and not (ever or one_each)):
            one_each = answer is None
            program.end()
            program = _Program(command)
            answer = program.ask(line, seconds, to_start, one_each)
        if answer:
            ever = program.has_answered = True
            paths = results.paths_in(answer[0], start, goal, fields["axes"])
            reply = {"ending": "returned", "paths": paths, "words": json.dumps(answer[0])[:80]}
        else:
            words = f"it ended without an answer. {program.end()}".removesuffix(". ")
            reply = {"ending": "late" if answer is None else "crashed", "words": words}
        if one_each or not answer:
            program.end()
            program = _Program(command)
        host.send(reply)
