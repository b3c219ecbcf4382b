"""Legal routes worked out from raw OpenStreetMap data, with none of the product's code.

The search is over arcs. Its state is the last arc, with how far the route has come into each
restriction, and the rules are asked at every turn.
"""

import heapq
from collections import defaultdict
from functools import cache
from itertools import count, pairwise
from math import asin, cos, inf, radians, sin, sqrt

import osmium

LINKED = ["motorway", "trunk", "primary", "secondary", "tertiary"]
HIGHWAYS = [*LINKED, *(f"{kind}_link" for kind in LINKED)]
HIGHWAYS += ["unclassified", "residential", "living_street", "service"]
CLOSED = "no private agricultural forestry emergency psv bus taxi delivery military permit"
SOLID = "bollard block jersey_barrier chain fence wall bus_trap sump_buster cycle_barrier"
SOLID += " kissing_gate stile turnstile"


def is_closed(tags, side=""):
    """None if no tag says."""
    for key in ("motorcar", "motor_vehicle", "vehicle", "access"):
        if value := tags.get(key + side) or tags.get(key):
            return all(word.strip() in CLOSED.split() for word in value.split(";"))
    return None


def metres(one, other):
    (lat, lon), (far_lat, far_lon) = map(radians, one), map(radians, other)
    half = sin((far_lat - lat) / 2) ** 2 + cos(lat) * cos(far_lat) * sin((far_lon - lon) / 2) ** 2
    return 2 * 6_371_008.8 * asin(sqrt(half))


class Driver:
    def __init__(self, path):
        self.ways, self.barriers, relations = {}, set(), []
        self.exits, self.beside, self.shut = defaultdict(dict), defaultdict(set), set()
        things = osmium.FileProcessor(str(path)).with_locations()
        for thing in things.with_filter(
            osmium.filter.KeyFilter("highway", "route", "barrier", "type")
        ):
            tags = dict(thing.tags)
            if thing.is_way():
                self._add_way(thing, tags)
            elif thing.is_node() and "barrier" in tags:
                closed = is_closed(tags)
                if closed or (closed is None and tags["barrier"] in SOLID.split()):
                    self.barriers.add(thing.id)
            elif thing.is_relation() and tags.get("type") == "restriction":
                relations.append((tags, [(m.role, m.type, m.ref) for m in thing.members]))
        self.moves = cache(self.moves)
        self.rules = defaultdict(list)
        """By first arc: whether it is an `only`, and all of its arcs."""
        for tags, members in relations:
            self._add_rule(tags, members)

    def _add_way(self, way, tags):
        ferry = tags.get("route") == "ferry" and {"motorcar", "motor_vehicle"} & set(tags)
        oneway = tags.get("oneway:motor_vehicle", tags.get("oneway"))
        if not (tags.get("highway") in HIGHWAYS or ferry) or tags.get("area") == "yes":
            return
        if oneway is None:
            circles = tags.get("junction") in ("roundabout", "circular")
            oneway = "yes" if circles or tags.get("highway") == "motorway" else "no"
        onward = oneway not in ("-1", "reversible") and not is_closed(tags, ":forward")
        back = oneway in ("-1", "no") and not is_closed(tags, ":backward")
        self.ways[way.id] = [node.ref for node in way.nodes]
        for a, b in pairwise(way.nodes):
            if a.location.valid() and b.location.valid() and a.ref != b.ref:
                length = metres((a.lat, a.lon), (b.lat, b.lon))
                for here, there in [(a.ref, b.ref)] * onward + [(b.ref, a.ref)] * back:
                    self.exits[here][there] = length
                    self.beside[here].add(there)
                    self.beside[there].add(here)

    def _add_rule(self, tags, members):
        """Its ways must meet end to end, with the via ways in order."""

        def ways(role):
            refs = [ref for own, kind, ref in members if (own, kind) == (role, "w")]
            return [self.ways.get(ref, [None]) for ref in refs]

        def leaving(node, way):
            return [each for each in (way, way[::-1]) if each[0] == node and len(each) > 1]

        rule = tags.get("restriction:motorcar", tags.get("restriction", ""))
        if "motorcar" in tags.get("except", "") or not rule.startswith(("no_", "only_")):
            return
        via = [ref for role, kind, ref in members if (role, kind) == ("via", "n")]
        routes = [each[-2:] for way in ways("from") for each in (way, way[::-1])]
        routes = [route for route in routes if route[-1] in via or ways("via")]
        for way in ways("via"):
            routes = [route + on[1:] for route in routes for on in leaving(route[-1], way)]
        for route in routes:
            wholes = [route + on[1:2] for way in ways("to") for on in leaving(route[-1], way)]
            wholes = [[*pairwise(whole)] for whole in wholes]
            wholes = [arcs for arcs in wholes if all(b in self.exits[a] for a, b in arcs)]
            if wholes:
                choices = tuple(map(frozenset, zip(*wholes, strict=True)))
                self.rules[wholes[0][0]].append((rule.startswith("only_"), choices))

    def moves(self, state):
        """From the node before, this node, and the arcs that each begun restriction has left."""
        before, here, begun = state
        legal = {}
        for there in self.exits[here]:
            arc, left = (here, there), set()
            allowed = before is None or here not in self.barriers or there == before
            for only, rest in begun:
                if arc in rest[0] and len(rest) > 1:
                    left.add((only, rest[1:]))
                elif (arc in rest[0]) != only:
                    allowed = False
            left |= {(only, arcs[1:]) for only, arcs in self.rules.get(arc, ())}
            if allowed and frozenset(arc) not in self.shut:
                legal[there] = here, there, frozenset(left)
        if len(self.beside[here]) < 3 and len(legal) > 1:
            legal.pop(before, None)
        return legal

    def distances(self, start):
        best, seen, ages = defaultdict(lambda: inf), set(), count()
        heap = [(0.0, 0, (None, start, frozenset()))]
        while heap:
            length, _, state = heapq.heappop(heap)
            if state not in seen:
                seen.add(state)
                best[state[1]] = min(best[state[1]], length)
                for there, after in self.moves(state).items():
                    heapq.heappush(heap, (length + self.exits[state[1]][there], next(ages), after))
        return best

    def length_of(self, path):
        """Infinite if it may not be driven."""
        state = None, path[0], frozenset()
        for there in path[1:]:
            if not (state := self.moves(state).get(there)):
                return inf
        return sum(self.exits[a][b] for a, b in pairwise(path))
