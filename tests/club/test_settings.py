from datetime import UTC, datetime

import pytest


def test_a_new_clubs_settings(stranger):
    expected = {
        "time_zone": "UTC",
        "approve_sign_ups": False,
        "provisional_experience": 100,
        "inactive_days": 365,
    }
    assert stranger.get("/club/").ok().items() >= expected.items()


def test_results_are_dated_by_the_clubs_own_calendar(club, director, ana, ben, time_machine):
    time_machine.move_to(datetime(2026, 3, 6, 2, 30, tzinfo=UTC))
    changed = director.patch("/club/", time_zone="america/new york").ok()
    assert changed["time_zone"] == "America/New_York"
    assert club.result(ana, ben)["played_on"] == "2026-03-05"


@pytest.mark.parametrize(
    ("typed", "meant"), [("Berlin", "Europe/Berlin"), ("Europe/Lodnon", "Europe/London")]
)
def test_a_near_miss_of_a_time_zone_is_told_what_it_may_mean(director, typed, meant):
    refused = director.patch("/club/", time_zone=typed)
    assert f"Did you mean {meant}?" in refused.body["errors"]["time_zone"][0]


@pytest.mark.parametrize("typed", ["GMT+2", "+02:00", "Europe", "../UTC", "localtime", "zone.tab"])
def test_what_is_no_time_zone_changes_nothing(director, typed):
    refused = director.patch("/club/", time_zone=typed, private=True)
    assert refused.status == 400
    assert refused.body["detail"].endswith("America/New_York.")
    assert director.get("/club/").ok()["private"] is False


def test_the_rating_marks_can_be_set_within_limits(director):
    marks = {"provisional_experience": 0, "inactive_days": 90}
    assert director.patch("/club/", **marks).ok().items() >= marks.items()
    refused = director.patch("/club/", provisional_experience=-1, inactive_days=0)
    assert set(refused.body["errors"]) == set(marks)
