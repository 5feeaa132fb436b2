from functools import cached_property
from typing import Any

import msgspec
from django.db import models
from django.db.models import Q

from club.models import Player
from games.dice.source import DiceSource
from games.rules.catalog import MAX_LENGTH, VARIANTS
from games.rules.interface import Choice, Rules


class Status(models.TextChoices):
    CHALLENGED = "challenged"
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    VOID = "void"


class Play(models.TextChoices):
    ONLINE = "online"
    LIVE = "live"


class Ending(models.TextChoices):
    PLAYED = "played"
    CONCEDED = "conceded"
    ENTERED = "entered"
    WALKOVER = "walkover"


UNFINISHED = (Status.CHALLENGED, Status.WAITING, Status.PLAYING)
_HAS_RESULT = Q(winner__isnull=False, played_on__isnull=False, result_number__isnull=False)


class Match(models.Model):
    """Variant, rules version, options and the events reproduce a match; `state` is a cache."""

    variant = models.CharField(max_length=32)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    length = models.PositiveSmallIntegerField()
    play = models.CharField(max_length=8, choices=Play)
    rated = models.BooleanField()
    status = models.CharField(max_length=16, choices=Status)
    created_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    version = models.PositiveIntegerField(default=0)
    state = models.JSONField(null=True)
    score = models.JSONField(null=True)
    to_act = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    bot_due_at = models.DateTimeField(null=True)  # when to assume that the bot's task was lost

    deadline_at = models.DateTimeField(null=True)  # when `to_act` runs out of time
    start_by = models.DateTimeField(null=True)  # whoever has not turned up by then forfeits
    scheduled_at = models.DateTimeField(null=True)  # the agreed time to play
    called_at = models.DateTimeField(null=True)  # when a tournament called its players to play
    table = models.PositiveSmallIntegerField(null=True)

    dice_seed = models.CharField(max_length=64)
    dice_commitment = models.CharField(max_length=64)
    dice_mixed = models.JSONField(default=list)
    dice_drawn = models.PositiveIntegerField(default=0)

    winner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    # Together these place a result among the others. A corrected result keeps its place.
    played_on = models.DateField(null=True)
    result_number = models.PositiveBigIntegerField(null=True, unique=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(status__in=Status.values), name="known_status"),
            models.CheckConstraint(
                condition=Q(length__range=(1, MAX_LENGTH)), name="length_in_range"
            ),
            models.CheckConstraint(
                condition=(Q(status=Status.FINISHED) & _HAS_RESULT)
                | (~Q(status=Status.FINISHED) & Q(winner__isnull=True)),
                name="result_exactly_when_finished",
            ),
            models.CheckConstraint(
                condition=Q(to_act__isnull=False, status=Status.PLAYING, play=Play.ONLINE)
                | (Q(to_act__isnull=True) & ~Q(status=Status.PLAYING, play=Play.ONLINE)),
                name="someone_to_act_exactly_in_online_play",
            ),
        ]
        indexes = [
            models.Index(fields=["played_on", "result_number"], name="results_in_order"),
            models.Index(fields=["status", "id"], name="matches_by_status"),
            models.Index(
                fields=["bot_due_at"], condition=Q(bot_due_at__isnull=False), name="bots_due"
            ),
        ]

    @cached_property
    def rules(self) -> Rules[Any]:
        return VARIANTS[self.variant].rules(self.length)

    @property
    def rules_state(self) -> Any:
        return msgspec.convert(self.state, self.rules.state_type)

    @property
    def dice(self) -> DiceSource:
        return DiceSource(self.dice_seed, tuple(self.dice_mixed), self.dice_drawn)

    @cached_property
    def seating(self) -> list["Seat"]:
        return sorted(self.seats.all(), key=lambda seat: seat.number)

    @property
    def player_ids(self) -> list[int | None]:
        return [seat.player_id for seat in self.seating]

    @property
    def player_names(self) -> list[str | None]:
        return [seat.player.name if seat.player else None for seat in self.seating]

    @property
    def places(self) -> list[int | None] | None:
        return [seat.place for seat in self.seating] if self.winner_id else None

    @property
    def counts_for_rating(self) -> bool:
        return self.rated and self.ending != Ending.WALKOVER and self.status != Status.VOID

    @property
    def is_over(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def view(self) -> dict[str, Any] | None:
        return None if self.state is None else self.rules.show(self.rules_state).view

    @property
    def actions(self) -> tuple[str, ...]:
        step = self.rules.next(self.rules_state) if self.to_act_id else None
        return step.actions if isinstance(step, Choice) else ()


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # in doubles
    accepted = models.BooleanField(default=True)
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_of_each_seat"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
        ]


class Event(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=16)
    seat = models.PositiveSmallIntegerField(null=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    action = models.TextField()
    # What the player typed: it identifies a repeated request, or is their seed. Not in the log.
    sent = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="one_event_a_version")
        ]
