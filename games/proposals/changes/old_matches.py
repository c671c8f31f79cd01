"""Release 0.1.0 did not store where a change's edits matched. That is worked out again from the rules' history."""

from collections.abc import Sequence

from games.engine.models import Game
from games.proposals.models import Change, Proposal
from games.rulebook import past_rulebooks
from games.rulebook.changes import rule_storage
from games.rulebook.changes.base import kind_of
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook
from games.rulebook.text.word_search import Manner

# Its voters were shown matches inside words as readily as any others.
MANNERS_OF_THAT_RELEASE = (Manner.INSIDE_WORDS, Manner.ANY_CASE_INSIDE_WORDS)


def recall_where_they_matched(game: Game, changes: Sequence[Change]) -> None:
    """Fills in `manners` and `rule_text` on those that lack them, without saving."""
    lacking = {(change.proposal_id, change.position): change for change in changes if _lacks_them(change)}
    if not lacking:
        return
    for proposal in game.proposals.filter(pk__in={key for key, _ in lacking}).prefetch_related("changes"):
        book = _book_when_proposed(game, proposal)
        for stored in proposal.changes.all():
            asked = stored.asked
            rule = book.find(asked["rule"], stored.target) if "rule" in asked else None
            if rule:
                asked = asked | {"rule": rule.number}
            outcome = kind_of(asked).try_on(book)
            if change := lacking.get((proposal.pk, stored.position)):
                change.manners = list(outcome.manners)
                change.rule_text = change.rule_text or (rule.text if rule else "")


def _lacks_them(change: Change) -> bool:
    return change.manners is None and change.kind.looks_for_words


def _book_when_proposed(game: Game, proposal: Proposal) -> DraftRulebook:
    rules = {}
    last_written = max([proposal.post, *proposal.edit_posts])
    for revision in past_rulebooks.as_of(game, last_written):
        rules[revision.number] = DraftRule(
            revision.rule_id, **{name: getattr(revision, name) for name in rule_storage.SHARED}
        )
    return DraftRulebook(rules, next_number=game.rules.highest() + 1, new_edit_manners=MANNERS_OF_THAT_RELEASE)
