"""What a director does with a tournament, and what its players may do for themselves."""

import random
from typing import Any

from club.errors import AgainstTheRules, WrongMoment
from club.live import announce
from club.models import Club, Player
from club.names import tidy_name
from club.services.players import player_who_may_play, require_self_or_director
from club.transactions import changing_results, writing
from games.dice.log import Kind
from games.models import Match, Status
from games.services import journal, play
from ratings.services.roster import club_strength
from tournaments.formats import knockout
from tournaments.models import Entry, Seeding, Stage, Tournament
from tournaments.services.advancing import advance

MAX_ENTRIES = 1024
DEFAULT_OPTIONS = {"seeding": Seeding.RANDOM, "third_place": False}


def create_tournament(name: str, options: dict[str, Any] | None = None, **terms: Any) -> Tournament:
    with writing():
        return Tournament.objects.create(
            name=tidy_name(name), options=DEFAULT_OPTIONS | (options or {}), **terms
        )


def change_tournament(tournament_id: int, **changes: Any) -> None:
    with writing():
        tournament = _locked(tournament_id)
        if changes.keys() - {"name"}:
            _require_open(tournament)
        changes["name"] = tidy_name(changes.get("name", tournament.name))
        changes["options"] = tournament.options | changes.get("options", {})
        Tournament.objects.filter(pk=tournament_id).update(**changes)
        announce("tournament", tournament_id)


def delete_tournament(tournament_id: int) -> None:
    with writing():
        tournament = _locked(tournament_id)
        _require_open(tournament)
        tournament.delete()
        announce("tournament", tournament_id)


def enter(tournament_id: int, player_id: int, caller: Player) -> Entry:
    with writing():
        tournament = _locked(tournament_id)
        require_self_or_director(caller, player_id)
        player = player_who_may_play("player", player_id)
        _require_open(tournament)
        if tournament.entries.filter(player=player).exists():
            raise WrongMoment("already_entered", f"{player.name} is already entered.", "player")
        if tournament.entries.count() >= MAX_ENTRIES:
            raise AgainstTheRules("tournament_full", f"The most entries is {MAX_ENTRIES}.")
        announce("tournament", tournament.pk)
        return tournament.entries.create(player=player)


def start(tournament_id: int) -> Tournament:
    with changing_results() as club:
        tournament = _locked(tournament_id)
        _require_open(tournament)
        seeds = _seeds(tournament, club)
        if len(seeds) < 2:
            detail = f"A tournament needs at least 2 entries, and this one has {len(seeds)}."
            raise WrongMoment("too_few_entries", detail)
        tournament.draw = knockout.make_draw(seeds)
        tournament.save(update_fields=["draw"])
        advance(tournament)
    return tournament


def withdraw(tournament_id: int, entry_id: int, caller: Player) -> None:
    """Before the draw the entry goes. After it, the leaver stays and opponents walk over."""
    with changing_results():
        tournament = _locked(tournament_id)
        entry = tournament.entries.get(pk=entry_id)
        require_self_or_director(caller, entry.player_id)
        if tournament.status == Stage.OPEN:
            entry.delete()
            announce("tournament", tournament.pk)
        elif not entry.withdrawn:
            if tournament.status == Stage.FINISHED:
                raise WrongMoment("already_finished", "This tournament has finished.")
            entry.withdrawn = True
            entry.save(update_fields=["withdrawn"])
            _concede_match_under_way(entry)
            advance(tournament)


def _concede_match_under_way(entry: Entry) -> None:
    """A walkover is unrated, so it must not be a way out of a match that is going badly."""
    playing = Match.objects.filter(
        pairing__tournament=entry.tournament_id, status=Status.PLAYING, seats__player=entry.player
    )
    for match_id in playing.values_list("id", flat=True):
        match = journal.locked(match_id)
        if match.events.filter(kind=Kind.ACTION, player=entry.player).exists():
            play.concede_locked(match, entry.player)


def _seeds(tournament: Tournament, club: Club) -> list[int]:
    entries = list(tournament.entries.select_related("player").prefetch_related("player__ratings"))
    random.SystemRandom().shuffle(entries)
    if tournament.options["seeding"] == Seeding.RATING:
        entries.sort(key=lambda entry: -club_strength(entry.player, club).rating)
    return [entry.pk for entry in entries]


def _locked(tournament_id: int) -> Tournament:
    return Tournament.objects.select_for_update().get(pk=tournament_id)


def _require_open(tournament: Tournament) -> None:
    if tournament.status != Stage.OPEN:
        raise WrongMoment("already_started", "This tournament has already started.")
