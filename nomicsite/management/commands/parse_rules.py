from typing import Any

from games.archive.readers.rulesets.parser import as_json, read_rules
from nomicsite.management.parse_command import ParsingCommand


class Command(ParsingCommand):
    help = "Reads another site's ruleset, and prints it as JSON with a warning for all that was not understood."
    takes_several_files = True

    def parsed(self, text: str) -> dict[str, Any]:
        return as_json(read_rules(text))
