"""Shares each frame's spare time between the searches on screen and any other jobs."""

from collections.abc import Callable
from dataclasses import dataclass

from core.jobs import Job
from game.shell.background import T, on_thread
from game.shell.redraw import Need, Redraw
from game.shell.scene import Screen

TICKS_PER_SECOND = 60
TICK = 1 / TICKS_PER_SECOND
FRAME_SECONDS, LEAST_WORK_SECONDS = 0.010, 0.002
"""A frame works for whatever time drawing leaves, but never for less than the minimum."""
BUSY_TURN = TICK / 4
"""While there is work, a turn of the loop lasts at least this long."""
QUIET_SECONDS = 0.25
"""A job shows its progress only once it has taken this long."""


@dataclass
class Task:
    label: str
    job: Job[None]
    began: float
    progress: float | None = None
    stoppable: bool = False
    new: bool = True


class Scheduler:
    def __init__(self, clock: Callable[[], float], redraw: Redraw) -> None:
        self.clock = clock
        self.redraw = redraw
        self.tasks: dict[str, Task] = {}

    def start(
        self, label: str, job: Job[None], lane: str = "layout", stoppable: bool = False
    ) -> None:
        """Run a job between frames. It replaces any other in the same lane."""
        self.tasks[lane] = Task(label, job, self.clock(), stoppable=stoppable)

    def in_background(self, label: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Run work on a thread, and pass its result to `then`."""

        def job() -> Job[None]:
            then((yield from on_thread(work)))

        self.start(label, job())

    def stop(self, lane: str) -> None:
        self.tasks.pop(lane, None)

    @property
    def has_new_work(self) -> bool:
        """Return whether a job that may be long is about to take its first step."""
        return any(task.new and task.label for task in self.tasks.values())

    @property
    def shown(self) -> Task | None:
        """Return the task that has run for long enough to show its progress, if any."""
        labelled = (task for task in self.tasks.values() if task.label)
        return next((task for task in labelled if self.clock() - task.began > QUIET_SECONDS), None)

    @property
    def progress(self) -> str:
        if not (task := self.shown):
            return ""
        return f"{task.label}… {task.progress:.0%}" if task.progress else f"{task.label}…"

    def cancel(self) -> None:
        """Stop every task that the user may stop."""
        self.tasks = {lane: task for lane, task in self.tasks.items() if not task.stoppable}

    def work(self, screen: Screen) -> bool:
        """Search and run jobs until the frame's time is up. Return whether any work is left."""
        now, redraw = self.clock(), self.redraw
        drawing = redraw.is_due(now)
        # Time is always left for drawing, since any slice may be the one that ends a search.
        least = LEAST_WORK_SECONDS if drawing else BUSY_TURN
        deadline = now + max(FRAME_SECONDS - redraw.seconds, least)
        screen.follow()
        waiting = screen.waiting()
        while (searched := screen.work()) or self._advance(screen):
            redraw.ask(Need.SOON, when=searched)
            if waiting and not screen.waiting():  # The other rows must not delay its end.
                drawing, deadline = True, now + least
            if self.clock() >= deadline:
                redraw.ask(Need.PARTS, when=drawing and redraw.need == Need.SOON)
                return True
        redraw.ask(Need.PARTS, when=redraw.need == Need.SOON)
        return False

    def _advance(self, screen: Screen) -> bool:
        if not self.tasks:
            return False
        screen.autosave()
        lane = next(iter(self.tasks))
        task = self.tasks[lane] = self.tasks.pop(lane)  # To the back, so that tasks take turns.
        alive = task.new = False
        try:
            task.progress = next(task.job) or task.progress
            alive = True
        except StopIteration:
            pass
        finally:
            # Drawing after every slice would leave a thread that is waited for little time.
            self.redraw.ask(Need.SOON, when=not task.label or self.shown is not None)
            self.redraw.ask(Need.WHOLE, when=not alive)
            if not alive and self.tasks.get(lane) is task:
                del self.tasks[lane]
        screen.follow()
        return True
