"""A round's tables as the values that `eligibility` takes, and its answers written back."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q

from games.engine.actions.turn import Turn
from games.engine.models import Due, Member
from games.engine.text.words import stamp
from games.engine.time.dues import DueKind
from games.rounds.eligibility.calculation import End, Judged, Moment, eligible_until, end_of_round
from games.rounds.models import Eligibility, FantasyRule, Round, Verdict
from games.rounds.settings import ROUNDS
from games.rounds.summaries import bar, posting_facts

STAYING_ELIGIBLE = DueKind("eligibility", needs=ROUNDS)


def opening_ends_at(round: Round) -> datetime:
    return round.game.pauses.after(round.started_at, round.opening_period)


@dataclass(frozen=True)
class Outlook:
    """How a round ends if no other rule is posted or judged."""

    until: dict[str, datetime]
    ends_at: datetime
    winner: str | None
    tied: tuple[str, ...]
    # A rule with no verdict counts for nothing here, though it becomes valid if it is left alone.
    awaits_verdicts: bool


class Standings:
    """Its moments are in play time.

    Members with nothing to set them apart are all eligible for the opening period alone. Two of them are read, which is
    enough to tell when the round ends and who wins it.
    """

    def __init__(self, round: Round, rules: list[FantasyRule]) -> None:
        self.round, self.rules, self.pauses = round, rules, round.game.pauses
        self.opening_ends = self.pauses.to_play(round.started_at) + round.opening_period
        plain = Q(granted=None, resigned_at=None, until=self.pauses.from_play(self.opening_ends))
        self._alike = plain & ~Q(member__in={rule.author_id for rule in rules})
        two = round.eligibility.filter(self._alike).values("pk")[:2]
        self.rows = list(round.eligibility.filter(~self._alike | Q(pk__in=two)).select_related("member"))

    def members_in(self, end: End) -> dict[str, Member]:
        """Its winner or all who tie, by name."""
        named = Q(member__name__in=[end.winner] if end.winner else end.tied)
        rows = self.round.eligibility.select_related("member")
        all_alike = not end.winner and end.tied and rows.filter(named & self._alike).exists()
        return {row.member.name: row.member for row in rows.filter(named | self._alike if all_alike else named)}

    def posting(self, rule: FantasyRule) -> Moment:
        return Moment.of_post(self.pauses.to_play(rule.posted_at), rule.post)

    def moments(self, rules: list[FantasyRule]) -> dict[str, Moment]:
        judged: dict[int, list[Judged]] = defaultdict(list)
        for rule in rules:
            if rule.verdict_given not in ("", Verdict.IRRELEVANT):
                valid = rule.verdict_given == Verdict.VALID
                judged[rule.author_id].append(
                    Judged(self.posting(rule).at, rule.post, valid, rule.extension, rule.penalty, rule.began_the_round)
                )
        return {
            row.member.name: eligible_until(
                self.opening_ends + (timedelta() if row.granted is None else row.granted - self.round.opening_period),
                [rule for rule in judged[row.member_id] if rule.post >= row.since_post],
                self._resignation(row),
            )
            for row in self.rows
        }

    def outlook(self, rules: list[FantasyRule]) -> Outlook:
        moments = self.moments(rules)
        end = end_of_round(self.opening_ends, moments)
        until = {name: self.pauses.from_play(moment.at) for name, moment in moments.items()}
        tied = () if end.winner else tuple(self.members_in(end))
        awaits_verdicts = any(rule.awaits_judgment for rule in rules)
        return Outlook(until, self.pauses.from_play(end.moment.at), end.winner, tied, awaits_verdicts)

    def _resignation(self, row: Eligibility) -> Moment | None:
        if row.resigned_at is None or row.resigned_post is None:
            return None
        return Moment.after_post(self.pauses.to_play(row.resigned_at), row.resigned_post)

    def write(self, turn: Turn, rules: list[FantasyRule], *, quietly: bool) -> None:
        moments, moved = self.moments(rules), []
        for row in self.rows:
            until = self.pauses.from_play(moments[row.member.name].at)
            if until != row.until:
                row.until = until
                moved.append(row)
                if not quietly and row.resigned_at is None:
                    turn.note(f"{row.member} {'is' if until > turn.now else 'was'} eligible until {stamp(until)}.")
        Eligibility.objects.bulk_update(moved, ["until"])

    def remind(self, turn: Turn) -> None:
        """Keeps a due for each member who is still eligible and may post, touching only those that changed.

        All who have not posted, and whose time ends with the opening period, share one. The others are excused from it.
        An author has their own, so that it comes back with its reminder when a bar on their posting lifts.
        """
        kept, opening_ends = STAYING_ELIGIBLE.rows(turn), self.pauses.from_play(self.opening_ends)
        owed: dict[int | None, datetime] = {None: opening_ends}
        authors, facts = {rule.author_id for rule in self.rules}, posting_facts(self.rules)
        for row in self.rows:
            has_own = row.until != opening_ends or row.member_id in authors
            if has_own and not row.resigned_at and not bar(facts, row.member.name):
                owed[row.member_id] = row.until
        now = turn.game.paused_at or turn.now
        owed = {member: until for member, until in owed.items() if until > now and not self.round.is_over}
        held = {member: (key, until) for key, member, until in kept.values_list("pk", "member", "until")}
        kept.filter(pk__in=[key for member, (key, until) in held.items() if owed.get(member) != until]).delete()
        shared = {
            "kind": STAYING_ELIGIBLE.name,
            "subject": self.round.number,
            "label": "Post a valid fantasy rule to stay eligible",
            "page": ["write-fantasy-rule"],
            "since": turn.now,
        }
        Due.objects.bulk_create(
            Due(game=turn.game, member_id=member, until=until, **shared)
            for member, until in owed.items()
            if member not in held or held[member][1] != until
        )
        if None in owed:
            sharing = self.round.eligibility.filter(until=opening_ends).exclude(member__in=authors).values("member")
            others = turn.game.members.current().exclude(pk__in=sharing)
            kept.filter(member=None).update(excused=list(others.values_list("name", flat=True)))
