"""Turn restrictions and barriers, built into the graph so that no search has to know of them.

Where a driver may go next can depend on how they arrived. Such a node is split: it gets a copy for
each way of arriving that matters, and a copy has only the arcs that may be taken from there. The
node itself keeps all of its arcs, so a route can begin at it. A route ends at one more copy, the
terminal, which every arrival leads to and nothing leaves.

Most nodes need none of this. Turning back at one of them only returns a route to a node that it
has already been at, which no search does.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from core.derived import Latest
from core.search.arcs import Arcs, Nodes
from core.search.cost import Numbers

Ban = Sequence[int]
"""A ban is three or more nodes in a row that no route may pass in that order."""
Step = tuple[int, int]


@dataclass
class _Trie:
    """Sequences of nodes, sharing their beginnings."""

    onward: defaultdict[int, "_Trie"] = field(default_factory=lambda: defaultdict(_Trie))
    banned: bool = False

    def add(self, nodes: Iterable[int]) -> "_Trie":
        """Return the branch at the end of these nodes, making it if it is new."""
        branch = self
        for node in nodes:
            branch = branch.onward[node]
        return branch


_THROUGH = Latest[tuple[Arcs, Numbers]]()
"""This caches the arcs without those to dead-end copies, and the rows that lead to any copy."""


class Turns:
    """The graph that is searched. The network's nodes keep their numbers, and copies follow."""

    def __init__(self, streets: Arcs, bans: Collection[Ban], barriers: Collection[int]) -> None:
        self.first_copy = streets.size
        self.originals: Nodes = np.arange(streets.size, dtype=np.int32)
        """This holds the network's node that each node stands for."""
        self.copies: dict[int, list[int]] = {}
        """This lists the copies of each node that is split, with the terminal last."""
        self.turning_back: dict[Step, list[Step]] = {}
        """These U-turns are allowed once closing a stretch of road has made a dead end."""
        self._moves: dict[int, dict[int, int]] = {}
        """For each node whose arcs are not simply the streets', this says where each one leads."""
        if bans or barriers:
            self._split(streets, bans, set(barriers))

    @property
    def size(self) -> int:
        return len(self.originals)

    def nodes_at(self, node: int) -> list[int]:
        """Return one of the network's nodes, followed by its copies."""
        return [node, *self.copies.get(node, ())]

    def terminal(self, node: int) -> int:
        """Return the node at which a route to one of the network's nodes ends."""
        return self.nodes_at(node)[-1]

    def highest(self, values: np.ndarray) -> np.ndarray:
        """Return, for each of the network's nodes, the highest value of it and its copies."""
        if not self.copies:
            return values
        first, folded = self.first_copy, values[: self.first_copy].copy()
        np.maximum.at(folded, self.originals[first:], values[first:])
        return folded

    def _split(self, streets: Arcs, bans: Collection[Ban], barriers: set[int]) -> None:
        inward = Arcs.of(streets.size, streets.ends, tails_of(streets), streets.costs)

        @cache
        def neighbours(node: int) -> set[int]:
            return {*ends_from(streets, node), *ends_from(inward, node)}

        trie = _Trie()
        for ban in bans:
            trie.add(ban).banned = True
        for barrier in barriers:
            for before in ends_from(inward, barrier):
                for after in neighbours(barrier) - {before}:
                    trie.add((before, barrier, after)).banned = True
        # A banned turn must not be dodged by turning round in the road. So the direction of travel
        # is kept along each two-way road that leads away from one, as far as the next junction.
        seen = {node for ban in bans for node in ban[1:-1]} - barriers
        waiting = sorted(seen)
        while waiting:
            arrivals = ends_from(inward, node := waiting.pop())
            if len(neighbours(node)) == 2:
                for before in arrivals:
                    trie.add((before, node))
            for other in ends_from(streets, node):
                is_new = other not in seen and other not in barriers
                if is_new and other in arrivals and len(neighbours(other)) == 2:
                    seen.add(other)
                    waiting.append(other)
        steps = self._follow(trie, streets)
        for copy, (before, node) in enumerate(steps, self.first_copy):
            self.copies.setdefault(node, []).append(copy)
            moves = self._moves[copy]
            if len(neighbours(node)) == 2 == len(moves):
                turn = copy, moves.pop(before)
                (after,) = moves
                self.turning_back.setdefault((node, after), []).append(turn)
        for terminal, copies in enumerate(self.copies.values(), self.first_copy + len(steps)):
            copies.append(terminal)
        copied = [node for _, node in steps] + [*self.copies]
        self.originals = np.append(self.originals, np.array(copied, np.int32))

    def _follow(self, trie: _Trie, streets: Arcs) -> list[Step]:
        """Make a copy for each beginning of a ban, and return the last step to each copy.

        This is the Aho–Corasick automaton. A route can be part of the way into several bans at
        once, so a copy starts with the moves of the node that the route would otherwise be at.
        """
        steps: list[Step] = []
        queue = deque((node, node, node, branch) for node, branch in sorted(trie.onward.items()))
        while queue:
            copy, node, otherwise, branch = queue.popleft()
            usual = self._moves.get(otherwise)
            moves = {end: end for end in ends_from(streets, node)} if usual is None else {**usual}
            for after, further in sorted(branch.onward.items()):
                if after in moves and further.banned:
                    del moves[after]
                elif after in moves:
                    new = self.first_copy + len(steps)
                    queue.append((new, after, moves[after], further))
                    steps.append((node, after))
                    moves[after] = new
            self._moves[copy] = moves
        return steps

    def arcs(self, streets: Arcs, backward: bool, closed: Iterable[Step] = ()) -> Arcs:
        """Return the arcs between all nodes, with the turns back that closed stretches allow."""
        own = [(node, end) for node, moves in self._moves.items() for end in moves.values()]
        own += [turn for step in closed for turn in self.turning_back.get(step, ())]
        own_tails, own_heads = np.array(own, np.int32).reshape(-1, 2).T
        tails, heads = tails_of(streets), streets.ends
        keys = tails.astype(np.int64) * streets.size + heads
        own_keys = self.originals[own_tails].astype(np.int64) * streets.size
        own_costs = streets.costs[keys.searchsorted(own_keys + self.originals[own_heads])]
        plain = ~np.isin(tails, [*self._moves])
        tails, heads = np.append(tails[plain], own_tails), np.append(heads[plain], own_heads)
        costs = np.append(streets.costs[plain], own_costs)
        terminals = np.zeros(self.first_copy, np.int32)
        terminals[[*self.copies]] = [copies[-1] for copies in self.copies.values()]
        stops = np.flatnonzero(last := terminals[self.originals[heads]])
        ends = np.append(tails, tails[stops]), np.append(heads, last[stops])
        tails, heads = ends[::-1] if backward else ends
        return Arcs.of(self.size, tails, heads, np.append(costs, costs[stops]))

    def towards(self, arcs: Arcs, goal: int) -> Arcs:
        """Return the arcs for one search, so that it opens no copy that is of no use to it.

        Those are the copies that lead nowhere, and the goal's other copies. An arc to one is bent
        back to its own tail, where no search follows it. That is far quicker than removing it.
        """
        if not self.copies:
            return arcs
        if not (known := _THROUGH.get(arcs)):
            is_split = np.zeros(self.size, bool)
            is_split[[*self.copies]] = is_split[self.first_copy :] = True
            leads_nowhere = is_split & (np.diff(arcs.firsts) == 0)
            ends = np.where(leads_nowhere[arcs.ends], tails_of(arcs), arcs.ends)
            known = Arcs(arcs.firsts, ends, arcs.costs), np.flatnonzero(is_split[arcs.ends])
            _THROUGH.put(arcs, known)
        through, rows = known
        if (node := int(self.originals[goal])) not in self.copies:
            return through
        ends = through.ends.copy()
        rows = rows[self.originals[arcs.ends[rows]] == node]
        tails = arcs.firsts.searchsorted(rows.astype(np.int32), "right") - 1
        ends[rows] = np.where(arcs.ends[rows] == goal, goal, tails)
        return Arcs(arcs.firsts, ends, arcs.costs)


def tails_of(arcs: Arcs) -> Nodes:
    """Return the node that each arc leaves."""
    return np.repeat(np.arange(arcs.size, dtype=np.int32), np.diff(arcs.firsts))


def ends_from(arcs: Arcs, node: int) -> list[int]:
    """Return the nodes that a node's arcs lead to."""
    return arcs.ends.data[arcs.span(node)].tolist()
