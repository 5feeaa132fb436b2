"""Pair a round by record, as one maximum-weight matching. Pairing greedily can dead-end."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

import rustworkx

from tournaments.formats.records import Record

Pair = tuple[int, int | None]  # None is the bye


class Flaw(Enum):
    REPEATED_BYE = auto()
    REMATCH = auto()
    BYE_ABOVE_THE_LOWEST = auto()
    GAP = auto()  # between the two records, squared


def pair(
    scores: Mapping[int, int], records: Mapping[int, Record], worst_first: Sequence[Flaw]
) -> list[Pair]:
    """Best records first. The order of `scores` chooses among equally good pairings."""
    seats: list[int | None] = [*scores, None] if len(scores) % 2 else [*scores]
    graph = weighted_graph(scores, records, worst_first)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    entries = list(scores)
    pairs = [(entries[min(ends)], seats[max(ends)]) for ends in sorted(matching, key=min)]
    return sorted(
        pairs,
        key=lambda sides: (1, 0) if sides[1] is None else (0, -scores[sides[0]] - scores[sides[1]]),
    )


def weighted_graph(
    scores: Mapping[int, int], records: Mapping[int, Record], worst_first: Sequence[Flaw]
) -> "rustworkx.PyGraph[int, int]":
    """A node for each entry, in order, and one more for the bye if they are odd."""
    entries, points = list(scores), list(scores.values())
    count, lowest = len(entries), min(points)
    fewest_byes = min(records[entry].byes for entry in entries)
    costs, flawless = _costs(scores, records, worst_first)
    gap_weights = [flawless - costs[Flaw.GAP] * gap**2 for gap in range(max(points) - lowest + 1)]
    nodes = {entry: node for node, entry in enumerate(entries)}

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    for node, entry in enumerate(entries):
        own, record = points[node], records[entry]
        weights = [gap_weights[abs(own - other)] for other in points[:node]]
        for opponent in record.opponents:
            if nodes.get(opponent, count) < node:
                weights[nodes[opponent]] -= costs[Flaw.REMATCH]
        graph.add_edges_from(zip(range(node), [node] * node, weights, strict=True))
        if count % 2:
            cost = costs[Flaw.REPEATED_BYE] * (record.byes - fewest_byes)
            cost += costs[Flaw.BYE_ABOVE_THE_LOWEST] * (own - lowest)
            graph.add_edge(node, count, flawless - cost)
    return graph


def _costs(
    scores: Mapping[int, int], records: Mapping[int, Record], worst_first: Sequence[Flaw]
) -> tuple[dict[Flaw, int], int]:
    """Each flaw costs more than all the lesser ones that a round could hold."""
    spread = max(scores.values()) - min(scores.values())
    most = {
        Flaw.REPEATED_BYE: max(records[entry].byes for entry in scores),
        Flaw.REMATCH: sum(len(records[entry].opponents) for entry in scores),
        Flaw.BYE_ABOVE_THE_LOWEST: spread,
        Flaw.GAP: len(scores) * spread**2,
    }
    costs, cost = {}, 1
    for flaw in reversed(worst_first):
        costs[flaw] = cost
        cost *= most[flaw] + 1
    return costs, cost
