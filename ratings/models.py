from django.db import models

from club.models import Player
from games.models import Match


class Rating(models.Model):
    """A player's figures in one pool. It exists once they are rated or given starting values."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    pool = models.CharField(max_length=40)
    rating = models.FloatField()
    experience = models.PositiveIntegerField()
    start_rating = models.FloatField(null=True)  # None follows the club's setting
    start_experience = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pool"], name="one_rating_a_pool")]
        indexes = [models.Index(fields=["pool", "-rating", "id"], name="rating_list")]


class RatingChange(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    pool = models.CharField(max_length=40)
    before = models.FloatField()
    after = models.FloatField()
    experience_before = models.PositiveIntegerField()
    experience = models.PositiveIntegerField()
    # The match's place among results, repeated here so that histories need no join.
    played_on = models.DateField()
    result_number = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="rated_once")]
        indexes = [
            models.Index(fields=["played_on", "result_number"], name="changes_in_order"),
            models.Index(fields=["player", "played_on", "result_number"], name="rating_history"),
        ]
