"""Check a finished match's throws against its revealed seeds, with no server."""

import json
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from games.dice.log import Kind, seed_action
from games.dice.source import METHOD, DiceSource, fingerprint
from games.rules.catalog import MAX_LENGTH, VARIANTS
from games.rules.errors import RulesError
from games.rules.interface import Chance, Choice, Rules

MAX_RECORD_BYTES = 16 * 1024 * 1024

Text = Annotated[str, msgspec.Meta(max_length=200)]


class CannotCheck(ValueError):
    """The file is not the dice record of a match that has ended."""


class DiceMismatch(ValueError):
    """The record does not hold up."""


@dataclass(frozen=True)
class LoggedEvent:
    version: int
    kind: Kind
    seat: Annotated[int, msgspec.Meta(ge=0)] | None
    action: Text


@dataclass(frozen=True)
class PlayerSeed:
    version: int
    player: int
    seed: Text | None


@dataclass(frozen=True)
class DiceRecord:
    match: int
    method: Text
    variant: Text
    rules_version: int
    length: Annotated[int, msgspec.Meta(ge=1, le=MAX_LENGTH)]
    commitment: Text
    server_seed: Text | None
    player_seeds: list[PlayerSeed]
    events: list[LoggedEvent] | None


def read_record(saved: bytes) -> DiceRecord:
    if len(saved) > MAX_RECORD_BYTES:
        raise CannotCheck(f"a dice record has at most {MAX_RECORD_BYTES} bytes")
    try:
        # The json module copes with the byte order marks and UTF-16 that Windows saves.
        return msgspec.convert(json.loads(saved), DiceRecord)
    except (ValueError, RecursionError) as error:
        raise CannotCheck(f"this is not a match's dice record ({error})") from error


def check(record: DiceRecord, commitment: str | None = None) -> int:
    """Replay the match, drawing every throw afresh. Returns how many there were."""
    if record.server_seed is None or record.events is None:
        raise CannotCheck("the seed is still secret: fetch the record again when the match is over")
    rules = _rules_of(record)
    if commitment is not None and commitment.strip().lower() != record.commitment:
        raise DiceMismatch("the record's commitment is not the one that you saved")
    if fingerprint(record.server_seed) != record.commitment:
        raise DiceMismatch("the revealed seed is not the one that the server committed to")
    if [event.version for event in record.events] != list(range(1, len(record.events) + 1)):
        raise DiceMismatch("events are missing from the log, or out of order")
    fingerprints = _player_fingerprints(record.player_seeds, record.events)

    state, dice = rules.start(), DiceSource(record.server_seed)
    for event in record.events:
        if event.kind is Kind.SEED:
            dice = dice.mixing(fingerprints[event.version])
        elif event.kind is not Kind.NOTE:
            state, dice = _replay(event, rules, state, dice)
    return dice.drawn


def _rules_of(record: DiceRecord) -> Rules[Any]:
    variant = VARIANTS.get(record.variant)
    if record.method != METHOD or variant is None or variant.rules_version != record.rules_version:
        raise CannotCheck(
            f"this Aftergame does not know {record.variant!r} version {record.rules_version} "
            f"with dice {record.method!r}: upgrade it"
        )
    return variant.rules(record.length)


def _player_fingerprints(seeds: list[PlayerSeed], events: list[LoggedEvent]) -> dict[int, str]:
    fingerprints = {sent.version: fingerprint(sent.seed or "") for sent in seeds}
    logged = {event.version: event.action for event in events if event.kind is Kind.SEED}
    if logged != {version: seed_action(value) for version, value in fingerprints.items()}:
        raise DiceMismatch("the players' seeds are not the ones in the log")
    return fingerprints


def _replay(
    event: LoggedEvent, rules: Rules[Any], state: Any, dice: DiceSource
) -> tuple[Any, DiceSource]:
    step = rules.next(state)
    logged = f"event {event.version} is {event.action!r}"
    if isinstance(step, Chance):
        outcome, dice = dice.draw(step)
        if (event.kind, event.seat, event.action) != (Kind.CHANCE, step.seat, outcome):
            raise DiceMismatch(f"{logged}, but the seeds give {outcome!r}")
    elif event.kind is Kind.FORFEIT and event.seat is not None:
        return rules.forfeit(state, event.seat), dice
    elif event.kind is Kind.CHANCE or not isinstance(step, Choice) or event.seat != step.seat:
        raise DiceMismatch(f"{logged}, which is out of turn")
    try:
        return rules.apply(state, event.action).state, dice
    except RulesError as error:
        raise DiceMismatch(f"{logged}, but {error}") from error
