"""Matches among all five levels, analysed by us and by gnubg: the levels' PRs, and the cost."""

import random
import statistics
import time
from collections import defaultdict
from fnmatch import fnmatch
from itertools import combinations

import pytest

from common.subprocess_runner import ChildProcess
from games.bots.backgammon import engine_bot
from games.bots.situation import Level
from games.engine.effort import TIME_LIMIT_SECONDS
from games.match_files.validation import played_match_from_log
from games.match_files.writers.mat import write_mat
from games.study.decisions import analyse_decision, decisions_of
from games.study.performance import ErrorTally, performance_of
from tests.benchmarks.timing import hold_to_ratio, ratio_with_error
from tests.support.boards import situation
from tests.support.external_programs import require_engine
from tests.support.gnubg import running_gnubg
from tests.support.records import played_log

LENGTH = 7
MEETINGS = 3  # of each pair of levels; the styles and the search were fitted on seeds from 3000 up
AIMS = dict(zip(Level, (20, 12, 7, 3), strict=False))


def match_between(levels, seed, engine):
    """Played in another process, so that the analysis starts with none of it in its caches."""

    def choose(luck, state, step):
        asked = situation(state, LENGTH, levels[step.seat])
        return engine.call(engine_bot.choose, asked, random.Random(luck.random()))

    return played_match_from_log(played_log(seed, LENGTH, choose))


def gnubgs_view(analysis, side):
    """Its own error total and count of decisions, and its luck."""
    figures = analysis["stats"][side]
    moves, cube = figures["moves"], figures["cube"]
    # For the cube, its "error-skill" is a mean, not a total.
    cube_errors = (cube[name] for name in cube if fnmatch(name, "err-*-skill"))
    error = moves["error-skill"] + sum(cube_errors)
    return ErrorTally(error, moves["unforced-moves"] + cube["close-cube"]), figures["dice"]["luck"]


def pooled(tallies):
    """The PR, and its standard error over matches."""
    total = sum(tallies, ErrorTally())
    rate = total.error / total.decisions
    spread = statistics.stdev(tally.error - rate * tally.decisions for tally in tallies)
    return f"{total.pr:.1f} ± {500 * spread * len(tallies) ** 0.5 / total.decisions:.1f}"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """For each side of each match: its level, our performance, and gnubg's tally and luck."""
    require_engine()
    folder, engine = tmp_path_factory.mktemp("gnubg"), ChildProcess(TIME_LIMIT_SECONDS)
    sides, our_seconds, their_seconds = [], [], []
    with running_gnubg(folder) as gnubg:
        for seed, levels in enumerate(list(combinations(Level, 2)) * MEETINGS):
            match = match_between(levels, seed, engine)
            started = time.process_time()
            findings = [analyse_decision(decision) for decision in decisions_of(match)]
            our_seconds.append(time.process_time() - started)
            (folder / "match.mat").write_text(write_mat(match))
            analysis, seconds = gnubg.analyse("match.mat")
            their_seconds.append(seconds)
            for seat, side in enumerate("XO"):
                ours = performance_of(seat, findings)
                sides.append((levels[seat], ours, *gnubgs_view(analysis, side)))
    engine.close()
    return sides, our_seconds, their_seconds


def test_an_analysis_takes_half_of_gnubgs_cpu(study):
    _, ours, theirs = study
    print(f"\n{len(ours)} matches: ratio {ratio_with_error(ours, theirs)}")
    hold_to_ratio("CPU to analyse, ours / gnubg's", sum(ours), sum(theirs), at_most=0.5)


def test_our_pr_tracks_gnubgs(study):
    _, performances, tallies, their_luck = zip(*study[0], strict=True)
    ours, theirs = [each.overall.pr for each in performances], [each.pr for each in tallies]
    gaps = [abs(our - their) for our, their in zip(ours, theirs, strict=True)]
    line = statistics.linear_regression(theirs, ours)
    luck = statistics.correlation([each.luck for each in performances], their_luck)
    correlation = statistics.correlation(ours, theirs)
    error = (1 - correlation**2) / (len(ours) - 3) ** 0.5
    print(
        f"\n{len(ours)} PRs: correlation {correlation:.4f} ± {error:.4f};"
        f" ours = {line.slope:.2f} x theirs {line.intercept:+.2f};"
        f" gap {statistics.mean(gaps):.2f} on average, {max(gaps):.2f} at most;"
        f" correlation of luck {luck:.3f}"
    )
    assert correlation >= 0.99


def test_each_level_plays_near_its_pr(study):
    ours, theirs = defaultdict(list), defaultdict(list)
    for level, performance, tally, _ in study[0]:
        ours[level].append(performance.overall)
        theirs[level].append(tally)
    for level in Level:
        decisions = sum(ours[level], ErrorTally()).decisions
        print(f"\n{level}: {pooled(ours[level])} in {decisions}; gnubg {pooled(theirs[level])}")
    measured = {level: sum(ours[level], ErrorTally()).pr for level in Level}
    assert measured.pop(Level.CHAMPION) < 1
    assert measured == pytest.approx(AIMS, rel=0.2)
