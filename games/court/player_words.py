"""The court's copies of players' words. Statements and reasons are searched in the database."""

from games.court.models import Case, Opinion
from games.engine.record.word_copies import WordCopy

WordCopy(Case, "statement", html="html", flag="hidden")
WordCopy(Opinion, "reason", words="reason", html="html")
