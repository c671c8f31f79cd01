"""A proposal's copy of its author's words. The search needs it, and an imported proposal has no post of its own."""

from games.engine.models import Post
from games.engine.record.post_words import HIDDEN
from games.engine.record.word_copies import WordCopy
from games.proposals.actions import edit_proposal, propose
from games.proposals.models import Proposal


def _worded_by(post: Post) -> list[Proposal]:
    """The proposal that the post made or edited, unless it has been edited since."""
    if post.action == edit_proposal.name:
        edited = post.game.proposals.filter(number=post.result["number"])
        return [proposal for proposal in edited if proposal.edit_posts[-1] == post.number]
    made = post.game.proposals.filter(post=post.number, author__isnull=False)
    return [proposal for proposal in made if not proposal.edit_posts]


WordCopy(Proposal, "text", words="text", html="html", flag="hidden", post=_worded_by)
# The clerk gives every other kind of proposal its title.
WordCopy(Proposal, "title", words="title", stand_in=HIDDEN, post=_worded_by, actions=(propose.name, edit_proposal.name))
