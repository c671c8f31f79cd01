from typing import Any

from games.proposals.reader.ballots import as_json, read_proposals
from nomicsite.management.parse_command import ParsingCommand


class Command(ParsingCommand):
    help = "Reads a week of proposals, and prints it as JSON with a warning for all that was not understood."

    def parsed(self, text: str) -> dict[str, Any]:
        return as_json(read_proposals(text))
