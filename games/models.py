"""Django does not look into sub-packages for models."""

import games.court.models
import games.discord.models
import games.engine.jobs.models
import games.engine.models
import games.inventions.models
import games.ledger.models
import games.members.models
import games.notices.models
import games.pictures.models
import games.proposals.models
import games.push.models
import games.rounds.models
import games.rulebook.models
import games.scripts.models
import games.state.models
import games.thread.models
import games.webhooks.models  # noqa: F401
