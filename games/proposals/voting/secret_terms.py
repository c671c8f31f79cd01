"""A vote's formula may read secret things. Its result is public at the close, and no page forecasts it before."""

from games.engine.settings.definitions import Setting
from games.language.formulas import Formula
from games.proposals.models import Proposal
from games.scripts.formulas import can_read_a_secret, names_for


def reads_a_secret(proposal: Proposal, *settings: Setting[Formula]) -> bool:
    """Whether any of these terms of its vote can."""
    in_force = proposal.game.settings
    return any(
        can_read_a_secret(proposal.terms[setting], in_force, *names_for(setting, in_force))
        for setting in settings
        if setting in proposal.terms and not proposal.terms[setting].is_flat
    )
