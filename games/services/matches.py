"""Making matches and getting them started."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from club.errors import AgainstTheRules, Malformed, NotAllowed, WrongMoment
from club.models import Player, Role
from club.services.players import player_who_may_play
from club.transactions import writing
from games.dice.log import Kind, play_on
from games.dice.source import fingerprint, new_seed
from games.models import UNFINISHED, Match, Play, Seat, Status
from games.rules.catalog import VARIANTS
from games.rules.errors import RulesError
from games.services import journal, results

MAX_UNFINISHED_MATCHES = 200  # made by one player; directors have no limit
_ACCEPTED = "challenge accepted"


@dataclass(frozen=True)
class Terms:
    variant: str
    length: int
    play: str
    rated: bool
    options: Mapping[str, Any] = field(default_factory=dict)


def create_match(caller: Player, player_ids: list[int], terms: Terms) -> Match:
    """It starts at once if nobody needs asking; otherwise it is a challenge."""
    _check_terms(player_ids, terms)
    if not caller.is_director:
        _check_may_challenge(caller, player_ids)
    with writing():
        players = [player_who_may_play("players", player_id) for player_id in player_ids]
        to_ask = [] if caller.is_director else [p for p in players if p != caller and not p.bot]
        if terms.play == Play.LIVE and not to_ask and not caller.is_director:
            raise AgainstTheRules("house_bot", "A bot plays only online.", "play")
        return open_match(players, terms, created_by=caller, to_ask=to_ask)


def open_match(
    players: Sequence[Player | None],
    terms: Terms,
    created_by: Player | None = None,
    to_ask: Sequence[Player] = (),
) -> Match:
    seed, variant = new_seed(), VARIANTS[terms.variant]
    match = Match.objects.create(
        variant=terms.variant,
        rules_version=variant.rules_version,
        options=variant.with_defaults(terms.options),
        length=terms.length,
        play=terms.play,
        rated=terms.rated,
        status=Status.CHALLENGED if to_ask else Status.WAITING,
        created_by=created_by,
        score=[0] * len(players),
        dice_seed=seed,
        dice_commitment=fingerprint(seed),
    )
    match.seating = Seat.objects.bulk_create(
        Seat(match=match, number=number, player=player, accepted=player not in to_ask)
        for number, player in enumerate(players)
    )
    _start_if_ready(match, [])
    return match


def seat_players(match: Match, players: Sequence[Player | None]) -> None:
    """Say who is now known to play a waiting match."""
    for seat, player in zip(match.seating, players, strict=True):
        seat.player = player
    Seat.objects.bulk_update(match.seating, ["player"])
    _start_if_ready(match, [journal.note("seating")])


def accept_challenge(match_id: int, caller: Player) -> Match:
    with writing():
        match = journal.locked(match_id)
        seat = seat_of(match, caller)
        if match.events.filter(kind=Kind.NOTE, action=_ACCEPTED, player=caller).exists():
            return match
        _require_challenge(match)
        _require_not_spectator(caller)
        if seat.accepted:
            raise NotAllowed("own_challenge", "This is your challenge: your opponent must accept.")
        seat.accepted = True
        seat.save(update_fields=["accepted"])
        _start_if_ready(match, [journal.note(_ACCEPTED, caller)])
    return match


def decline_challenge(match_id: int, caller: Player) -> Match:
    """The challenger and directors can call it off this way too."""
    with writing():
        match = journal.locked(match_id)
        if not caller.is_director:
            seat_of(match, caller)
        _require_challenge(match)
        results.void(match, journal.note("challenge declined", caller))
    return match


def seat_of(match: Match, player: Player) -> Seat:
    if player.pk not in match.player_ids:
        raise NotAllowed("not_in_match", "You are not playing in this match.")
    return match.seating[match.player_ids.index(player.pk)]


def _start_if_ready(match: Match, entries: list[journal.Entry]) -> None:
    changes: dict[str, Any] = {}
    if all(seat.player_id and seat.accepted for seat in match.seating):
        changes["status"] = Status.PLAYING
        if match.play == Play.ONLINE:
            progress = play_on(match.rules, match.rules.start(), match.dice)
            entries = entries + journal.entries_of(match, progress)
            changes |= journal.changes_of(match, progress)
    if entries or changes:
        journal.save(match, entries, **changes)
    journal.announce_to_players(match)


def _require_challenge(match: Match) -> None:
    if match.status != Status.CHALLENGED:
        raise WrongMoment(
            "not_a_challenge", f"This match is {match.status}, not an open challenge."
        )


def _check_terms(player_ids: list[int], terms: Terms) -> None:
    variant = VARIANTS[terms.variant]
    try:
        variant.check_seats(len(player_ids))
    except RulesError as error:
        raise Malformed("players", str(error)) from None
    try:
        variant.check_options(terms.options)
    except RulesError as error:
        raise Malformed("options", str(error)) from None
    if len(set(player_ids)) < len(player_ids):
        raise AgainstTheRules("same_player_twice", "A player cannot take two seats.", "players")


def _require_not_spectator(caller: Player) -> None:
    if caller.role == Role.SPECTATOR:
        raise NotAllowed("forbidden", "Spectators cannot play. Ask a director to change your role.")


def _check_may_challenge(caller: Player, player_ids: list[int]) -> None:
    _require_not_spectator(caller)
    if caller.pk not in player_ids:
        raise NotAllowed("forbidden", "Only a director can make a match between others.")
    unfinished = Match.objects.filter(created_by=caller, status__in=UNFINISHED)
    if unfinished.count() >= MAX_UNFINISHED_MATCHES:
        detail = (
            f"You have {MAX_UNFINISHED_MATCHES} matches open. Finish one, or decline a challenge."
        )
        raise WrongMoment("too_many_matches", detail)
