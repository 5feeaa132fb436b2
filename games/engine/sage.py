"""The one adapter for bgsage (Open Sage). Its functions run only in an engine process.

They call the package's native module. Its Python front searches every legal play at full depth,
and reads all the weights from disk again for each cube decision.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from math import inf
from typing import Any, NamedTuple

from games.engine.position import EnginePosition
from games.rules.tables.board import Position, in_contact
from games.rules.tables.game import BACKGAMMON

ENGINE_NAME = "Open Sage 2.0.20260907"


class Chances(NamedTuple):
    """The cubeless chances of each outcome.

    A gammon's chance includes a backgammon's, and a win's includes both.
    """

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @classmethod
    def of_winning(cls, points: int) -> "Chances":
        return cls(1.0, float(points > 1), float(points > 2), 0.0, 0.0)

    def turned(self) -> "Chances":
        """Return the same chances from the opponent's side."""
        return Chances(1 - self.win, *self[3:], *self[1:3])


class Evaluation(NamedTuple):
    equity: float  # with the cube in play; a single game at the present stake is 1
    chances: Chances

    def turned(self) -> "Evaluation":
        return Evaluation(-self.equity, self.chances.turned())


class _Engine(NamedTuple):
    native: Any
    nets: Any
    bear_offs: Any
    owners: dict[bool | None, Any]


@cache
def engine_installed() -> bool:
    return find_spec("bgsage") is not None


@cache
def _engine() -> _Engine:
    # Not imported above: without AVX2 that alone would kill whichever process named this module.
    import bgbot_cpp as native
    from bgsage.weights import bearoff_db_path, default_weights

    bear_offs, weights, owner = native.BearoffDB(), default_weights(), native.CubeOwner
    if not bear_offs.load(bearoff_db_path()):
        raise OSError("bgsage's bear-off database is missing")
    nets = native.create_strategy(
        weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
    )
    owners = {None: owner.CENTERED, True: owner.PLAYER, False: owner.OPPONENT}
    return _Engine(native, native.BearoffStrategy(nets, bear_offs), bear_offs, owners)


@cache
def _cubeless_search() -> Any:
    """Return bgsage's 3-ply search without the cube, which takes half as long as the one with it.

    It remembers its positions whatever the score, so a game's first moves are soon known.
    """
    from bgsage.weights import default_weights

    engine, weights = _engine(), default_weights()
    search = engine.native.create_multipy(
        weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list, n_plies=3
    )
    engine.native.multipy_set_bearoff_db(search, engine.bear_offs)
    return search


def evaluate_before_roll(engine_position: EnginePosition, plies: int) -> Evaluation:
    """Evaluate the position for the player on roll, who may still double."""
    return _search(engine_position, _to_sage_board(engine_position.position), plies, [])


def evaluate_after_play(
    engine_position: EnginePosition, result: Position, plies: int, with_cube: bool = False
) -> Evaluation:
    """Evaluate the position for the player who has just played to `result`.

    `with_cube` asks for the slower 3-ply search even where the one without the cube would do.
    """
    return _after_play(engine_position, result, plies, with_cube)


@lru_cache(maxsize=4096)  # every game starts alike
def _after_play(
    engine_position: EnginePosition, result: Position, plies: int, with_cube: bool
) -> Evaluation:
    if not any(result.mover):
        return evaluate_win(engine_position, BACKGAMMON.points_lost_by(result.opponent))
    reply = engine_position.after(result)
    # As bgsage does: some of its nets are chosen by the position before the play.
    board, root = _to_sage_board(reply.position), _to_sage_board(engine_position.position)
    return (_cubeful_search if with_cube else _search)(reply, board, plies, root).turned()


def best_result(engine_position: EnginePosition, dice: tuple[int, int]) -> Position:
    """Return the position after the roll's best play at 1-ply.

    It uses the engine's own quick list of plays, so it is for looking ahead and never for playing.
    """
    native, board = _engine().native, _to_sage_board(engine_position.position)
    results = native.possible_moves(board, *dice) or [board]
    if len(results) == 1:
        return _from_sage_board(results[0])
    evaluate = _evaluator(engine_position.after(engine_position.position), 1, board)

    def left_to_opponent(result: list[int]) -> float:
        if max(result[1:]) <= 0:
            return -inf  # the last checker is off
        return float(evaluate(native.flip_board(result))["equity"])

    return _from_sage_board(min(results, key=left_to_opponent))


def evaluate_win(engine_position: EnginePosition, points: int) -> Evaluation:
    """Evaluate the mover's winning this game: 1 is a single, 2 a gammon and 3 a backgammon."""
    chances = Chances.of_winning(points)
    if engine_position.away:
        native, stakes = _engine().native, _score_and_cube(engine_position)
        return Evaluation(native.mwc2eq(native.cubeless_mwc(chances, *stakes), *stakes), chances)
    gammons_count = not (engine_position.jacoby and engine_position.owns_cube is None)
    return Evaluation(points if gammons_count else 1, chances)


def match_chance(engine_position: EnginePosition, equity: float) -> float:
    """Return the mover's chance to win the match at this equity."""
    chance: float = _engine().native.eq2mwc(equity, *_score_and_cube(engine_position))
    return min(max(chance, 0.0), 1.0)


def undoubled_equity(engine_position: EnginePosition, equity_when_doubled: float) -> float:
    """Convert an equity at the doubled cube to the scale of the cube before the double."""
    if not engine_position.away:
        return 2 * equity_when_doubled
    chance = match_chance(engine_position.doubled(), equity_when_doubled)
    return float(_engine().native.mwc2eq(chance, *_score_and_cube(engine_position)))


def _search(
    engine_position: EnginePosition, board: list[int], plies: int, root: list[int]
) -> Evaluation:
    if plies == 3 and _suits_cubeless_search(engine_position, root or board):
        return _three_plies_in_contact(engine_position, board, root)
    return _cubeful_search(engine_position, board, plies, root)


def _cubeful_search(
    engine_position: EnginePosition, board: list[int], plies: int, root: list[int]
) -> Evaluation:
    answer = _evaluator(engine_position, plies, root)(board)
    return Evaluation(answer["equity"], Chances(*answer["probs"]))


def _suits_cubeless_search(engine_position: EnginePosition, root: list[int]) -> bool:
    """Return whether the quicker search will do.

    A race is cheap, and its last rolls need the cube. A few rare positions pin every evaluation to
    one net, which the cubeless search must not remember for other positions.
    """
    return in_contact(engine_position.position) and _engine().nets.root_pin_for(root) < 0


def _three_plies_in_contact(
    engine_position: EnginePosition, board: list[int], root: list[int]
) -> Evaluation:
    """Return the 3-ply chances, and the 2-ply equity plus what the change in chances is worth."""
    shallow = _search(engine_position, board, 2, root)
    answer = _cubeless_search().evaluate_board(_engine().native.flip_board(board), root or board)
    chances = Chances(*answer["probs"]).turned()
    gain = _worth(engine_position, board, chances) - _worth(engine_position, board, shallow.chances)
    return Evaluation(shallow.equity + gain, chances)


def _worth(engine_position: EnginePosition, board: list[int], chances: Chances) -> float:
    """Return the equity of these chances to the player on roll, by Janowski's cube formula."""
    engine = _engine()
    native = engine.native
    decision = native.cube_decision_1ply(
        chances,
        engine_position.cube,
        engine.owners[engine_position.owns_cube],
        native.cube_efficiency(chances, False, *native.pip_counts(board)),
        engine_position.away,
        engine_position.opponent_away,
        engine_position.crawford,
        engine_position.jacoby,
    )
    return float(decision.optimal_equity)


def _evaluator(
    engine_position: EnginePosition, plies: int, root: list[int]
) -> Callable[[list[int]], Any]:
    """Return the cubeful search as a function of the board.

    It passes no keywords, because at 1-ply they take a good part of the time.
    """
    engine = _engine()
    search = engine.native.cubeful_probs_and_equity_nply
    unused_move_filter, threads = (5, 0.08), 1
    terms = (
        engine.owners[engine_position.owns_cube],
        engine.nets,
        plies,
        *unused_move_filter,
        threads,
        engine_position.cube,
        engine_position.away,
        engine_position.opponent_away,
        engine_position.crawford,
        engine_position.jacoby,
        engine_position.beavers,
        engine.bear_offs,
        root,
    )
    return lambda board: search(board, *terms)


def _score_and_cube(engine_position: EnginePosition) -> tuple[int, int, int, bool]:
    return (
        engine_position.away,
        engine_position.opponent_away,
        engine_position.cube,
        engine_position.crawford,
    )


def _to_sage_board(position: Position) -> list[int]:
    """Return the position as bgsage's list of 26 numbers.

    They are the opponent's bar, points 1..24 with the mover positive, then the mover's bar.
    """
    mover, opponent = position
    points = (mine - theirs for mine, theirs in zip(mover[:-1], opponent[-2::-1], strict=True))
    return [opponent[-1], *points, mover[-1]]


def _from_sage_board(board: list[int]) -> Position:
    mover = tuple(max(count, 0) for count in board[1:])
    opponent = (*(max(-count, 0) for count in board[-2:0:-1]), board[0])
    return Position(mover, opponent)
