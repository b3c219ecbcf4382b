"""A race that follows a layout as it is edited."""

from collections.abc import Sequence

from core.analysis.race import Race
from core.layout import Layout, Settings
from core.methods.guides.guide import Caption
from game.activities.playback import Playback


class LiveRace:
    def __init__(self, layout: Layout, entrants: Sequence[Settings]) -> None:
        self.layout, self.entrants = layout, list(entrants)
        self.race = Race(layout, entrants)
        self.playback = Playback()

    def follow(self, layout: Layout, entrants: Sequence[Settings]) -> None:
        moved = layout is not self.layout and not all(
            lane.run.layout.same_problem(layout) for lane in self.race.lanes
        )
        if moved or list(entrants) != self.entrants:
            self.race = Race(layout, entrants)
            self.playback.restart()
        self.layout, self.entrants = layout, list(entrants)

    def work(self) -> bool:
        if busy := not self.race.done:
            self.race.advance()
        self.playback.reach(self.race.ticks, self.race.done)
        return self.catch_up() or busy

    @property
    def is_long(self) -> bool:
        """Return whether any search is still going, long past the events that it records."""
        return any(lane.run.timeline.unrecorded and not lane.run.done for lane in self.race.lanes)

    def catch_up(self) -> bool:
        """Bring each lane's state towards the clock. Return whether there is further to go."""
        tick = self.playback.position
        behind = [lane.run.state.approach(lane.cursor(tick)) for lane in self.race.lanes]
        return any(behind)

    def tick(self) -> bool:
        return self.playback.tick()

    @property
    def caption(self) -> Caption:
        return self.race.caption(self.playback.position)
