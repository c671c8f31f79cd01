"""The `nomicsite` command: Django's own commands and ours, with failures told in a line."""

import os
import sys
from importlib import import_module, metadata
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import DatabaseError

from nomicsite import data, env_file, environment

USAGE = """\
Nomicsite hosts nomics: games whose players vote to change the rules.

  nomicsite serve [--bind HOST:PORT]   run the site
  nomicsite demo                       add the example games
  nomicsite token NAME                 print a new API token
  nomicsite parse-rules FILE           read another site's ruleset, and print it as JSON
  nomicsite parse-proposals FILE       the same, for a week of proposals
  nomicsite export SLUG                print a whole game as JSON
  nomicsite import FILE [--slug SLUG]  bring such a game back
  nomicsite verify FILE                check its hashes and draws
  nomicsite list-games [--by size]     list the games that cost the most
  nomicsite delete-game SLUG           delete a game for good
  nomicsite invite                     print a link with which one person can sign up
  nomicsite reset-password NAME        print a link that sets a new password, once
  nomicsite register-discord           give Discord the site's slash commands
  nomicsite backup [FILE]              save the whole site and its key
  nomicsite restore FILE               put a backup in the site's place
  nomicsite createsuperuser            make an account for the site's operator

With `--env-file FILE` before the command, the site's settings are read from that file of NAME=value lines.
`nomicsite COMMAND --help` says more, and `nomicsite help` lists Django's commands too.
`nomicsite --version` says which release this is."""
# These only read a file. The site's settings would make a data folder, so they run without.
STANDALONE = ("parse_rules", "parse_proposals", "verify")
HELP = ("-h", "--help")
VERSION = ("version", "--version")


def main() -> None:
    try:
        file, words = split_env_file(sys.argv[1:])
        if file:
            env_file.load(file)
        _run(*words)
    except DatabaseError as error:
        sys.exit(f"nomicsite: the database failed: {' '.join(str(error).split())}")
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"nomicsite: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def split_env_file(words: list[str]) -> tuple[Path | None, list[str]]:
    """The file that `--env-file` names, and the command after it. Django reads the settings before its own options."""
    if words and words[0].startswith("--env-file="):
        words = [*words[0].split("=", 1), *words[1:]]
    match words:
        case ["--env-file", file, *command]:
            return Path(file), command
        case ["--env-file"]:
            raise ImproperlyConfigured("--env-file needs a file, and then a command.")
        case _:
            return None, words


def _run(command: str = "--help", *arguments: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nomicsite.settings")
    if command in HELP:
        sys.stdout.write(f"{USAGE}\n")
        return
    if command in VERSION:
        # Django would give its own.
        sys.stdout.write(f"{metadata.version('nomicsite')}\n")
        return
    name = command if command.startswith("-") else command.replace("-", "_")
    if name in STANDALONE:
        settings.configure()
        load_command_class("nomicsite", name).run_from_argv(["nomicsite", command, *arguments])
        return
    if name == "backup" and not set(arguments) & set(HELP):
        _look_for_the_site()
    # Read first, since Django would hide a fault in the settings behind "Unknown command".
    import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    execute_from_command_line(["nomicsite", name, *arguments])


def _look_for_the_site() -> None:
    """Before the settings are read, since they make a data folder and a key where there is none."""
    if os.environ["DJANGO_SETTINGS_MODULE"] != "nomicsite.settings":
        # An operator's own settings may keep the site anywhere.
        return
    folder = data.folder()
    if not environment.text("DATABASE_URL") and not (folder / data.SQLITE_FILE).exists():
        raise ImproperlyConfigured(
            f"There is no site in {folder}, and DATABASE_URL is not set. Give the site's settings with --env-file."
        )
    if not os.environ.get("NOMICSITE_SECRET_KEY") and data.stored_key() is None:
        sys.stderr.write(f"There is no secret key in {folder}, so a backup gets a new one. Check NOMICSITE_DATA_DIR.\n")
