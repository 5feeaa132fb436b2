from django.db import models
from django.db.models import Q

from club.models import Player
from club.names import MAX_NAME_LENGTH
from games.models import Match, Play


class Format(models.TextChoices):
    KNOCKOUT = "knockout"


class Stage(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"


class Seeding(models.TextChoices):
    RANDOM = "random"
    RATING = "rating"


class Tournament(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    format = models.CharField(max_length=32, choices=Format)
    variant = models.CharField(max_length=32)
    length = models.PositiveSmallIntegerField()
    play = models.CharField(max_length=8, choices=Play)
    rated = models.BooleanField()
    options = models.JSONField()  # with every default filled in, so that defaults can change
    status = models.CharField(max_length=16, choices=Stage, default=Stage.OPEN)
    draw = models.JSONField(default=list)  # entry ids, line by line
    winner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    assistants = models.ManyToManyField(Player, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(status__in=Stage.values), name="known_stage")
        ]


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # in doubles
    withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entered_once")
        ]


class Pairing(models.Model):
    """Ties a match to its slot in the bracket. A voided match keeps its pairing, replaced."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    match = models.OneToOneField(Match, models.PROTECT, related_name="pairing")
    slot = models.CharField(max_length=32)
    round = models.PositiveSmallIntegerField()
    entries = models.JSONField()  # who the match was seated for, in seat order
    replaced = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "slot"], condition=Q(replaced=False), name="one_match_a_slot"
            )
        ]
