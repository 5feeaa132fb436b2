"""A tournament's current state, loaded once and then worked out by its pure format."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import msgspec

from common.compiled_query import fetch
from games.models import Ending, Play, Seat, Status
from games.services.matches import Team, Terms
from tournaments.formats.base import Format, Standing
from tournaments.formats.bracket import FilledSlot, Outcome, Results, Round
from tournaments.formats.draw import Draw, PairingRequests
from tournaments.formats.options import TWO_SEATS, length_rule_for
from tournaments.models import Entry, Pairing, Tournament

_SLOW_TO_READ = ("player__remind_of", "player__created_at")  # and every result reads every entry


class SlotMatch(NamedTuple):
    """As much of a slot's match as a bracket needs. Whole matches are slow to load."""

    slot: str
    bracket: str
    round: int
    entries: list[int | None]
    match_id: int
    status: str
    ending: str
    winner_id: int | None
    score: list[int] | None
    length: int
    table: int | None
    called_at: datetime | None
    started_at: datetime | None
    play: str
    # These three are read only for tables of more than two.
    places: Mapping[int, int] = {}  # by seat
    left: tuple[int, ...] = ()  # the seats that went out before the end
    absent: tuple[int, ...] = ()  # of those, the ones that never played

    @classmethod
    def load_all(cls, tournament: Tournament) -> dict[str, "SlotMatch"]:
        return cls.by_tournament([tournament])[tournament.pk]

    @classmethod
    def by_tournament(cls, tournaments: list[Tournament]) -> dict[int, dict[str, "SlotMatch"]]:
        """Return each tournament's matches by slot, under the tournament's id."""
        found: dict[int, dict[str, SlotMatch]] = {each.pk: {} for each in tournaments}
        rows = Pairing.objects.filter(tournament__in=found, replaced=False)
        for tournament_id, *row in fetch(rows.values_list("tournament", *SLOT_MATCH_COLUMNS)):
            found[tournament_id][row[0]] = cls(*row)
        _add_seats({each.pk: found[each.pk] for each in tournaments if each.has_large_tables})
        return found

    def fits(self, filled: FilledSlot | None) -> bool:
        """Return whether this match has the entries that the slot calls for.

        Those who only change lines in the bracket keep their match, and their seats.
        """
        if filled is None or not filled.is_match:
            return False
        if None in self.entries:
            return self.entries == filled.entries
        return set(self.entries) == set(filled.entries)

    @property
    def in_round(self) -> Round:
        return Round(self.bracket, self.round)

    @property
    def is_finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def was_played(self) -> bool:
        return self.is_finished and self.ending != Ending.WALKOVER

    @property
    def has_begun(self) -> bool:
        return self.is_finished or self.started_at is not None or bool(self.left)

    def counted_score(self, winner: int | None) -> dict[int, int]:
        """Return each entry's points as a table counts them, or nothing if there are none.

        The winner has the match's length, whether they passed it or the loser gave up before.
        """
        if not (self.was_played and self.score and len(self.entries) == TWO_SEATS):
            return {}
        return {
            entry: self.length if entry == winner else min(points, self.length - 1)
            for entry, points in zip(self.entries, self.score, strict=True)
            if entry
        }

    @property
    def leavers(self) -> list[int]:
        return [entry for seat, entry in enumerate(self.entries) if entry and seat in self.left]


SLOT_MATCH_COLUMNS = (*SlotMatch._fields[:5], *(f"match__{f}" for f in SlotMatch._fields[5:-3]))


def _add_seats(by_tournament: dict[int, dict[str, SlotMatch]]) -> None:
    slots = {
        paired.match_id: (pairings, slot)
        for pairings in by_tournament.values()
        for slot, paired in pairings.items()
    }
    if not slots:
        return
    telling = Seat.objects.filter(match__in=slots).exclude(place=None, left="")
    for match_id, seat, place, left in telling.values_list("match", "number", "place", "left"):
        pairings, slot = slots[match_id]
        paired = pairings[slot]
        pairings[slot] = paired._replace(
            places={**paired.places, seat: place} if place else paired.places,
            left=(*paired.left, seat) if left else paired.left,
            absent=(*paired.absent, seat) if left == Ending.WALKOVER else paired.absent,
        )


def players_with_several_entries(players: Mapping[int, int]) -> dict[int, int]:
    """Return, of these players by entry, those who have more than one entry."""
    counts = Counter(players.values())
    return {entry: player for entry, player in players.items() if counts[player] > 1}


class BracketState(ABC):
    """Some or all of a tournament's slots, with their matches. It is what `advance` works on."""

    tournament: Tournament
    pairings: dict[str, SlotMatch]  # by slot

    @property
    @abstractmethod
    def bracket(self) -> list[FilledSlot]: ...

    @cached_property
    @abstractmethod
    def format(self) -> Format: ...

    @cached_property
    @abstractmethod
    def withdrawn(self) -> set[int]: ...

    @abstractmethod
    def entry(self, entry_id: int) -> Entry: ...

    @abstractmethod
    def team_of(self, entry_id: int) -> Sequence[int]:
        """Return the ids of the entry's player and of any partner."""

    @abstractmethod
    def length_of(self, of: Round) -> int: ...

    @abstractmethod
    def reload_pairings(self, slots: Iterable[str]) -> None:
        """Read at least these slots' matches again."""

    def length_by_rule(self, of: Round) -> int:
        """Return the length that a round has until it begins."""
        last_round = self.format.brackets.get(of.bracket, 0)
        rule = length_rule_for(self.tournament.length_rules, of, last_round)
        return rule.length if rule else self.tournament.length

    def terms_of(self, filled: FilledSlot, play: str | None = None) -> Terms:
        """Return the terms of a slot's match. In a league, its players may have chosen `play`."""
        own, length = self.tournament, self.length_of(filled.slot.in_round)
        play = play or own.play
        clock = own.clock if play == Play.ONLINE else None
        return Terms(own.variant, length, play, own.is_rated, options=own.game_options, clock=clock)

    def teams_in(self, filled: FilledSlot) -> list[Team]:
        entries = (self.entry(entry) if entry else None for entry in filled.entries)
        return [Team(entry.player, entry.partner) if entry else Team() for entry in entries]

    def outcome_of(self, paired: SlotMatch) -> Outcome:
        sides = tuple(filter(None, paired.entries))
        winners = (side for side in sides if self.team_of(side)[0] == paired.winner_id)
        places = {
            side: paired.places[seat] for seat, side in enumerate(sides) if seat in paired.places
        }
        winner = next(winners, None)
        if paired.ending == Ending.WALKOVER:
            absent = frozenset(side for side in sides if side != winner)
        else:
            absent = frozenset(sides[seat] for seat in paired.absent)
        return Outcome(sides, winner, places, absent, paired.counted_score(winner))


@dataclass
class TournamentState(BracketState):
    """A tournament with its entries, matches and draw."""

    tournament: Tournament
    entries: dict[int, Entry]
    pairings: dict[str, SlotMatch]  # by slot
    draw: Draw  # empty while the tournament is open

    @classmethod
    def load(cls, tournament: Tournament) -> "TournamentState":
        return cls.load_all([tournament])[0]

    @classmethod
    def load_all(cls, tournaments: Iterable[Tournament]) -> list["TournamentState"]:
        """Return the states of these tournaments in their order, in the queries that one takes."""
        by_id = {tournament.pk: tournament for tournament in tournaments}
        pairings = SlotMatch.by_tournament(list(by_id.values()))
        entries: dict[int, dict[int, Entry]] = {pk: {} for pk in by_id}
        teams = Entry.objects.filter(tournament__in=by_id).select_related("player", "partner")
        for entry in fetch(teams.defer(*_SLOW_TO_READ).order_by("id")):
            entry.tournament = by_id[entry.tournament_id]
            entries[entry.tournament_id][entry.pk] = entry
        return [cls._of(each, entries[pk], pairings[pk]) for pk, each in by_id.items()]

    @classmethod
    def _of(
        cls, tournament: Tournament, entries: dict[int, Entry], pairings: dict[str, SlotMatch]
    ) -> "TournamentState":
        draw = msgspec.convert(tournament.draw or {}, Draw, str_keys=True)
        seated = filter(None, (entry for paired in pairings.values() for entry in paired.entries))
        if not entries.keys() >= {*draw.seeds, *seated}:  # a reader was overtaken by a redraw
            return cls.load(Tournament.objects.get(pk=tournament.pk))
        return cls(tournament, entries, pairings, draw)

    def with_draw(self, draw: Draw) -> "TournamentState":
        return self if draw == self.draw else replace(self, draw=draw)

    def store_draw(self) -> None:
        """Put the draw on the tournament, which the `advance` that ends every change saves."""
        self.tournament.draw = msgspec.to_builtins(self.draw, str_keys=True)

    @cached_property
    def withdrawn(self) -> set[int]:
        return {entry.pk for entry in self.entries.values() if entry.withdrawn}

    @property
    def present(self) -> list[Entry]:
        """Return the entries that a draw made now would hold."""
        needs_check_in = self.tournament.event_options.check_in
        staying = (entry for entry in self.entries.values() if entry.may_be_drawn)
        return [entry for entry in staying if entry.checked_in or not needs_check_in]

    @cached_property
    def format(self) -> Format:
        """Return the `Format` that derives the bracket and standings from this state."""
        finished = (paired for paired in self.pairings.values() if paired.is_finished)
        begun = [p for p in self.pairings.values() if p.has_begun and not p.is_finished]
        results = Results(
            {paired.slot: self.outcome_of(paired) for paired in finished},
            self.withdrawn,
            players_with_several_entries({e.pk: e.player_id for e in self.entries.values()}),
            is_closed=bool(self.tournament.ending),
            called={entry for paired in self._calls for entry in paired.entries if entry},
            under_way={paired.slot: tuple(filter(None, paired.entries)) for paired in begun},
            left={entry for paired in begun for entry in paired.leavers},
            has_forfeits=not self.tournament.keeps_old_awards,
        )
        kind, options = self.tournament.format_class, self.tournament.format_options
        return kind(options, self.draw, results, self.requests)

    @property
    def requests(self) -> PairingRequests:
        entries = self.entries.values()
        apart: dict[int, set[int]] = defaultdict(set)
        for each in self.tournament.kept_apart:
            players = {*each["players"]}
            named = {entry.pk for entry in entries if not players.isdisjoint(entry.team)}
            for entry in named:
                apart[entry] |= named - {entry}
        sit_outs = {entry.pk: entry.sits_out for entry in entries if entry.sits_out}
        allowed = self.tournament.format_class.allows_sitting_out
        return PairingRequests(sit_outs if allowed else {}, dict(apart))

    @property
    def bracket(self) -> list[FilledSlot]:
        return self.format.bracket if self.draw.seeds else []

    @property
    def standings(self) -> list[Standing]:
        if self.draw.seeds:
            return self.format.standings
        return [Standing(entry, 1, 0, 0, 0, 0, still_in=True) for entry in self.entries]

    @cached_property
    def begun_rounds(self) -> dict[Round, int]:
        """Return the match length of each begun round.

        Online, the opening roll counts as a start.
        """
        return {
            paired.in_round: paired.length
            for paired in self.pairings.values()
            if paired.was_played
            or paired.started_at
            or (paired.play == Play.ONLINE and paired.status == Status.PLAYING)
        }

    def length_of(self, of: Round) -> int:
        if of not in self._lengths:
            self._lengths[of] = self.length_by_rule(of)
        return self._lengths[of]

    def entry(self, entry_id: int) -> Entry:
        return self.entries[entry_id]

    def team_of(self, entry_id: int) -> Sequence[int]:
        return self.entries[entry_id].team

    def reload_pairings(self, slots: Iterable[str]) -> None:
        self.pairings = SlotMatch.load_all(self.tournament)

    def disturbed_by(self, other: "TournamentState") -> list[int]:
        """Return the ids of the begun matches that have no place in the other state's bracket."""
        slots = {filled.slot.key: filled for filled in other.bracket}
        return [
            paired.match_id
            for paired in self.pairings.values()
            if paired.has_begun and not paired.fits(slots.get(paired.slot))
        ]

    def calls_broken_by(self, other: "TournamentState") -> list[SlotMatch]:
        """Return the called matches that have no place in the other state's bracket."""
        slots = {filled.slot.key: filled for filled in other.bracket}
        return [paired for paired in self._calls if not paired.fits(slots.get(paired.slot))]

    @property
    def _calls(self) -> list[SlotMatch]:
        return [p for p in self.pairings.values() if p.called_at and not p.is_finished]

    @cached_property
    def _lengths(self) -> dict[Round, int]:
        return dict(self.begun_rounds)
