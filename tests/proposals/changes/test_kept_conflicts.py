"""Conflicts and blame are worked out once. What is kept must always equal what would be worked out afresh."""

import os
from random import Random

import pytest
from django.core.cache import cache

from games.engine import limits
from games.engine.errors import DoorError
from games.engine.jobs import waiting
from games.engine.jobs.models import Job
from games.proposals.changes import dry_run
from games.proposals.changes.dry_run import DryRun
from games.proposals.conflicts import reading
from games.proposals.conflicts.stamps import stamps_of
from games.proposals.conflicts.survey import Survey, Verdict
from games.proposals.models import UNFINISHED
from games.proposals.schedules import views
from games.rulebook.pages import blame
from games.rulebook.text import diffs
from tests.changes import amend, enact, renumber, repeal, replace, transmute
from tests.jobs.worker import work_to_the_end
from tests.lengths import length
from tests.proposals.schedules.ballots import everywhere, with_rules

pytestmark = pytest.mark.django_db
WORDS = ("Red", "Blue", "hats", "caps", "worn", "borne", "shoes", "day")


class Quarrel:
    """Random play that keeps to a few rules, so that its proposals keep meeting."""

    def __init__(self, table, random):
        self.table, self.random = table, random

    def change(self):
        choice, (old, new) = self.random.choice, self.random.sample(WORDS, 2)
        rule = choice(["50", "50", "51", "52", "60"])
        return choice(
            [
                *[replace(rule, old, new)] * 4,
                everywhere(old, new),
                amend(rule, edits=[{"op": "append", "text": f"{old} {new} are seen."}]),
                amend("1", settings={"tracker.coins": {choice(["max", "start"]): choice([5, 9])}}),
                enact(choice([None, "60"]), f"{old} {new} are worn."),
                choice([repeal(rule), renumber(rule, "60"), transmute(rule)]),
            ]
        )

    def step(self):
        table, choice = self.table, self.random.choice
        unfinished = list(table.game.proposals.filter(UNFINISHED).order_by("number"))
        any_one = choice(list(table.game.proposals.order_by("number")) or [None])
        moves = [lambda: table.ada.proposes(self.change())] * 4
        moves.append(lambda: table.keeper.does("correct-rules", changes=[self.change()], reason="So."))
        moves.append(lambda: table.wait(days=choice([1, 4])))
        if unfinished:
            one = choice(unfinished)
            post = max([one.post, *one.edit_posts])
            moves += [
                lambda: table.ada.proposes(self.change(), depends_on=[one.number]),
                lambda: table.ada.does("edit-proposal", proposal=one.number, title="Again", changes=[self.change()]),
                lambda: table.ada.does("withdraw", proposal=one.number),
                lambda: table.vote(one.number, yes=["bob"]),
                lambda: table.keeper.does("unhide" if one.hidden else "hide", post=post, reason="So."),
                lambda: table.keeper.does(
                    "correct-outcome", proposal=any_one.number, outcome=choice(["adopted", "rejected"]), reason="So."
                ),
            ]
        try:
            choice(moves)()
        except DoorError:
            self.step()


def findings(survey):
    return [(row.footprint.number, row.footprint.problems, list(row.verdicts), row.allowance) for row in survey.rows]


def fresh_survey(game):
    stamps = stamps_of(game)
    survey, trial = Survey(stamps.rules), DryRun(game)
    while not survey.is_done(stamps.proposals):
        survey.do_a_piece(trial, stamps.proposals)
    return survey


def fresh_origins(rule):
    known = []
    for place, line in enumerate(rule.history.all(), 1):
        known = diffs.with_origins(line.text, known, (line.pk, place))
    return [origin for _, origin in known]


@pytest.mark.soak
@pytest.mark.slow
@pytest.mark.parametrize("schedule", ["rolling", "weekly"])
def test_what_is_kept_equals_a_fresh_working_out_after_every_step_of_a_random_game(schedule):
    table = with_rules({"proposals.schedule": schedule})
    quarrel = Quarrel(table, Random(f"{os.environ.get('NOMICSITE_SEED', '0')} {schedule}"))
    table.bob.proposes(replace("50", "Red", "Blue")), table.bob.proposes(replace("50", "day", "night"))
    verdicts = set()
    for _ in range(length(70, 600)):
        quarrel.step()
        game = table.game
        kept = reading.once_ready(game).survey
        assert findings(kept) == findings(fresh_survey(game))
        verdicts.update(verdict for row in kept.rows for verdict in row.verdicts)
        for rule in game.rules.filter(number__in=["50", "60"]):
            assert blame.origins_of(rule, rule.history.last()) == fresh_origins(rule)
    assert {Verdict.APART, Verdict.CONFLICT, Verdict.SENTENCE} <= verdicts


@pytest.fixture
def tried(monkeypatch):
    """The numbers of the proposals that have been tried on a draft."""
    numbers = []
    try_proposal = dry_run.try_proposal

    def counting(game, book, number, *rest, **named):
        numbers.append(number)
        return try_proposal(game, book, number, *rest, **named)

    monkeypatch.setattr(dry_run, "try_proposal", counting)
    return numbers


def rivals(table, *words):
    return [table.ada.proposes(replace("50", "hats", word)) for word in words]


def test_talk_costs_no_more_work_and_a_new_proposal_only_its_own(hats, tried):
    first, second = rivals(hats, "caps", "veils")
    assert hats.proposal(first)["conflicts_with"] == [second]
    hats.bob.does("say", text="Caps, surely.")
    hats.vote(first, yes=["bob"])
    tried.clear()
    assert (hats.proposal(second)["conflicts_with"], tried) == ([first], [])
    apart = hats.ada.proposes(enact())
    assert (hats.proposal(apart)["conflicts_with"], tried) == ([], [apart])


@pytest.fixture
def slow_clerk(monkeypatch):
    """Each reader, and each step of a job, does only one piece."""
    for module in (reading, blame):
        monkeypatch.setattr(module, "READERS_SECONDS", 0)
        monkeypatch.setattr(module, "STEP_SECONDS", 0)
    monkeypatch.setattr(blame, "LINES_AT_ONCE", 1)


def test_a_page_does_not_wait_for_the_job_and_fetches_itself_again(hats, slow_clerk):
    first, _ = rivals(hats, "caps", "veils")
    page = hats.bob.sees(f"proposals/{first}/")
    assert ("still comparing" in page, "conflicts with" in page, 'data-watch="none"' in page) == (True, False, True)
    assert work_to_the_end(Job.objects.get(kind="compare-proposals")).status == "done"
    page = hats.bob.sees(f"proposals/{first}/")
    assert ("still comparing" in page, "conflicts with" in page, 'data-watch="none"' in page) == (False, True, False)


def test_a_program_waits_for_the_job_or_is_told_of_it(hats, slow_clerk, monkeypatch):
    first, second = rivals(hats, "caps", "veils")
    with monkeypatch.context() as impatient:
        impatient.setattr(waiting, "wait_for", lambda job, seconds: job)
        answer = hats.bob.api.get(f"/api/v1{hats.url('proposals/')}")
    assert (answer.status_code, answer["Retry-After"], answer.json()["code"]) == (503, "2", "still_working")
    assert hats.proposal(first)["conflicts_with"] == [second]


def test_what_was_worked_out_while_the_game_changed_is_not_kept(hats, monkeypatch):
    first, second = rivals(hats, "caps", "veils")
    game = hats.game
    stamps = stamps_of(game)
    hats.ada.does("edit-proposal", proposal=second, title="Shoes", changes=[replace("50", "shoes", "boots")])
    assert [row.footprint.number for row in reading._work(game, Survey(stamps.rules), stamps, 10).rows] == [first]


def test_past_the_allowance_a_pair_is_only_said_to_be_in_doubt(hats, monkeypatch):
    monkeypatch.setattr(limits, "PAIRED_CHARACTERS", 4000)
    monkeypatch.setattr(limits, "PAIRED_A_PROPOSAL", 0)
    first, _, third = (hats.ada.proposes(replace("50", old, "boots")) for old in ("hats", "shoes", "worn"))
    apart = hats.ada.proposes(enact())
    assert [hats.proposal(each)["conflicts_with"] for each in (first, apart)] == [[third], []]
    page = hats.bob.sees(f"proposals/{first}/")
    assert ("It may conflict with" in page, "It conflicts with" in page) == (True, False)


@pytest.mark.slow
def test_a_long_list_of_conflicts_is_cut_short(hats):
    first, *others = rivals(hats, *(f"hat{number}" for number in range(13)))
    assert hats.proposal(first)["conflicts_with"] == others
    assert "(A proposal) and 2 others:" in hats.bob.sees(f"proposals/{first}/")


def test_a_long_ballot_is_cast_in_parts_and_links_to_the_changes_that_it_has_no_time_for(monkeypatch):
    monkeypatch.setattr(views, "IN_A_PART", 2)
    monkeypatch.setattr(views, "SHOWING_WORK", 2000)
    table = with_rules({})
    rivals(table, "caps", "veils", "wigs")
    table.wait_until(7)
    page = table.bob.sees("ballot/")
    assert [words in page for words in ("0 of 3", "Part 1 of 2", "vote-2", "vote-3")] == [True, True, True, False]
    assert (page.count("What it would change"), page.count("See what it would change")) == (1, 1)
    answer = table.bob.client.post(table.url("ballot/"), {"vote-1": "yes"}, follow=True)
    assert [words in answer.text for words in ("1 of 3", "Part 2 of 2", "vote-3")] == [True, True, True]


def amended(table, *pairs):
    table.keeper.does("correct-rules", changes=[replace("50", old, new) for old, new in pairs], reason="So.")


def test_a_long_history_is_traced_by_a_job_and_then_only_its_new_lines(hats, slow_clerk):
    amended(hats, ("hats", "caps"), ("caps", "veils"))
    assert "still tracing" in hats.bob.sees("rules/50/")
    assert work_to_the_end(Job.objects.get(kind="trace-rule")).status == "done"
    amended(hats, ("shoes", "boots"))
    page = hats.bob.sees("rules/50/")
    assert ("Red veils are worn.<sup>2</sup>" in page, "Red boots are not.<sup>3</sup>" in page) == (True, True)


def test_what_was_traced_before_a_backup_was_restored_is_not_trusted(hats):
    hats.bob.sees("rules/50/")
    rule = hats.game.rules.numbered("50")
    kept = cache.get(blame._key(rule))
    cache.set(blame._key(rule), blame.Blame(kept.reached, "the hash of a post that is gone", origins=[]))
    assert blame.origins_of(rule, rule.history.last()) == kept.origins
