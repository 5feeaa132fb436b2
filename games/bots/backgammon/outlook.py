"""A backgammon situation, read from one seat's side of the board."""

from dataclasses import dataclass

from games.bots.situation import Situation
from games.rules.match_play import RESIGNATIONS, other
from games.rules.tables.board import Position
from games.rules.tables.game import BACKGAMMON


@dataclass(frozen=True)
class Outlook:
    position: Position
    dice: tuple[int, ...]  # empty before the roll
    away: int
    opponent_away: int
    cube: int
    owns_cube: bool | None  # None while the cube is in the middle
    crawford: bool

    @classmethod
    def of_player_on_turn(cls, situation: Situation) -> "Outlook":
        """Facing a double, a bot judges it as the doubler sees it."""
        view = situation.view
        seat, owner = view["turn"], view["cube"]["owner"]
        return cls(
            position=Position(tuple(view["board"][seat]), tuple(view["board"][other(seat)])),
            dice=tuple(view["dice"] or ()),
            away=situation.length - situation.score[seat],
            opponent_away=situation.length - situation.score[other(seat)],
            cube=view["cube"]["value"],
            owns_cube=None if owner is None else owner == seat,
            crawford=view["crawford"],
        )

    def plays(self) -> dict[str, Position]:
        return BACKGAMMON.list_plays(self.position, self.dice)


def resignation_is_the_most_to_win(situation: Situation) -> bool:
    """Whether playing on could not bring more than the resignation on offer."""
    offered = RESIGNATIONS[situation.view["offer"]]
    points = offered * situation.view["cube"]["value"]
    resigner = situation.view["board"][other(situation.seat)]
    gammon_saved = sum(resigner) < BACKGAMMON.checkers
    wins_match = situation.score[situation.seat] + points >= situation.length
    could_pass_instead = situation.view["turn"] == situation.seat  # the bot has just doubled
    return wins_match or gammon_saved or could_pass_instead or offered == max(RESIGNATIONS.values())
