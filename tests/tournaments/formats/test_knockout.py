import random

import pytest

from tournaments.formats import knockout
from tournaments.formats.bracket import Gap, Outcome, fill


def play(size, pick=min, third_place=False):
    entries = list(range(1, size + 1))
    draw, outcomes = knockout.make_draw(entries), {}
    while True:
        bracket = fill(knockout.slots(len(draw), third_place), draw, outcomes, set())
        ready = [f for f in bracket if f.loser is Gap.UNDECIDED and Gap.UNDECIDED not in f.sides]
        if not ready:
            return outcomes, knockout.standings(entries, bracket, set())
        playing = [side for filled in ready for side in filled.sides]
        assert len(playing) == len(set(playing))
        outcomes |= {filled.slot.key: Outcome(filled.sides, pick(filled.sides)) for filled in ready}


def test_top_seeds_take_the_byes_and_meet_last():
    assert knockout.make_draw([1, 2, 3, 4, 5, 6]) == [1, None, 4, 5, 2, None, 3, 6]


@pytest.mark.parametrize("size", range(2, 71))
def test_any_size_has_even_byes_and_one_winner(size):
    draw = knockout.make_draw(range(1, size + 1))
    assert len(draw) / 2 < size <= len(draw)
    span = 2
    while span <= len(draw):
        byes = [draw[top : top + span].count(None) for top in range(0, len(draw), span)]
        assert max(byes) - min(byes) <= 1
        assert max(byes) < span
        span *= 2

    outcomes, standings = play(size, random.Random(size).choice)
    assert len(outcomes) == size - 1
    assert [row.losses for row in standings] == [0] + [1] * (size - 1)
    assert [row.place for row in standings[:2]] == [1, 2]


def test_those_who_lose_in_the_same_round_share_a_place():
    _, standings = play(6)
    assert [(row.entry, row.place, row.wins) for row in standings] == [
        (1, 1, 2),
        (2, 2, 1),
        (3, 3, 1),
        (4, 3, 1),
        (5, 5, 0),
        (6, 5, 0),
    ]


@pytest.mark.parametrize(
    ("size", "matches", "places"), [(2, 1, [1, 2]), (3, 2, [1, 2, 3]), (4, 4, [1, 2, 3, 4])]
)
def test_third_place_is_played_when_there_are_two_beaten_semi_finalists(size, matches, places):
    outcomes, standings = play(size, third_place=True)
    assert (len(outcomes), [row.place for row in standings]) == (matches, places)


def test_a_result_between_the_wrong_people_does_not_count():
    outcomes = {
        "main-1-1": Outcome((1, 4), winner=4),
        "main-1-2": Outcome((2, 3), winner=2),
        "main-2-1": Outcome((1, 2), winner=1),
    }
    final = fill(knockout.slots(4, False), [1, 4, 2, 3], outcomes, set())[-1]
    assert (final.sides, final.winner) == ((4, 2), Gap.UNDECIDED)


def test_when_both_have_left_the_next_opponent_gets_a_bye():
    outcomes = {"main-1-2": Outcome((2, 3), winner=2)}
    abandoned, _, final = fill(knockout.slots(4, False), [1, 4, 2, 3], outcomes, {1, 4})
    assert (abandoned.is_match, final.is_match, final.winner) == (False, False, 2)
