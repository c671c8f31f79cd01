"""Django does not look into sub-packages for models."""

import games.court.models
import games.engine.models
import games.inventions.models
import games.ledger.models
import games.members.models
import games.notices.models
import games.proposals.models
import games.rounds.models
import games.rulebook.models
import games.scripts.models
import games.state.models
import games.thread.models
import games.webhooks.models  # noqa: F401
