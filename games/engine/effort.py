"""The search settings for each use of the engine.

A ply is bgsage's: its 3-ply looks as far as gnubg's 2-ply.
"""

from math import inf
from typing import NamedTuple

# Stored with each finding. Raise the number whenever a change could alter a verdict.
SEARCH_VERSION = 2
TIME_LIMIT_SECONDS = 15  # for one answer that somebody waits for; then the engine counts as hung


class SearchStage(NamedTuple):
    """One pass of the search, which looks deeper at the plays that the last left in doubt."""

    plies: int
    most: int
    window: float  # how far behind the leader a play may be
    least: int = 0  # if any is searched then so many are, however far behind
    always: bool = False  # even if the best play is clear, or forced
    with_cube: bool = False  # at 3-ply, which otherwise only estimates what the cube is worth


class Effort(NamedTuple):
    """How deeply and for how long to search a play or a cube decision."""

    stages: tuple[SearchStage, ...] = ()
    obvious_roll: float = 0.3  # a double that loses more at a glance gets no second look
    close_cube: float = -inf  # a cube decision this near to changing gets 3-ply
    seconds: float = 3.0  # after which the best answer so far stands


# The nets are often far out on a backgammon in a race, so they cannot be trusted to drop a play.
BACKGAMMON_ESCAPE_STAGES = (SearchStage(3, 30, inf),)

ONE_PLY = Effort()
TWO_PLY = Effort((SearchStage(2, 5, 0.08),))
# Fitted on other positions than those that docs/benchmarks.md reports on.
CHAMPION = Effort(
    (SearchStage(2, 10, 0.14), SearchStage(3, 4, 0.06), SearchStage(3, 3, 0.006, with_cube=True)),
    close_cube=0.06,
)
# Every verdict uses this one. It has no time limit, so that a busy machine gives the same answer.
VERDICT = Effort(
    (SearchStage(2, 8, 0.1, least=5, always=True), SearchStage(3, 3, 0.025, least=3)),
    close_cube=0.1,
    seconds=inf,
)
