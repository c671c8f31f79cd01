from games.engine.schema.references import Reference, refer_to
from games.engine.text.markup import link_numbers
from games.proposals.models import UNDECIDED, Proposal

link_numbers("proposals?", "[0-9]{1,9}", "proposal")
refer_to(
    Proposal,
    Reference(
        "proposal",
        find=lambda game, number: game.proposals.select_related("author").filter(number=number).first(),
        key=lambda proposal: proposal.number,
        options=lambda seat: seat.game.proposals.filter(status__in=UNDECIDED).order_by("number"),
        describe=lambda proposal: f"{proposal.number}. {proposal.title}",
        numbered=True,
        columns=("number", "title"),
    ),
)
