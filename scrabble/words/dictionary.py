"""Whether a word is playable: by WordNet alone, or as a game's rules have added to it."""

from dataclasses import dataclass

from games.sdk import Settings, listed
from scrabble.settings import BARRED_WORDS, DICTIONARY, EXTRA_WORDS, Dictionary
from scrabble.words import wordnet

VOTE_IT_IN = "The players can vote it into the game's extra words."


@dataclass(frozen=True)
class Answer:
    word: str
    playable: bool
    # Why not; or why, if that is not because WordNet has it.
    reason: str | None
    base_forms: list[str]
    definition: str | None
    senses: list[wordnet.Sense]


def answer(word: str, settings: Settings | None = None) -> Answer:
    entry, word = wordnet.look_up(word), word.upper() if word.isascii() else word
    playable, reason = _ruling(word, entry, settings or Settings(()))
    base_forms = list(dict.fromkeys(sense.base_form for sense in entry.senses))
    return Answer(
        word, playable, reason, base_forms, entry.senses[0].definition if entry.senses else None, entry.senses
    )


def _ruling(word: str, entry: wordnet.Entry, settings: Settings) -> tuple[bool, str | None]:
    if not (word.isascii() and word.isalpha()):
        return False, "A word is made of the letters A to Z, and nothing else."
    if word in map(str.upper, settings.get(BARRED_WORDS) or ()):
        return False, f"{word} is one of this game's barred words."
    if entry.playable:
        return True, None
    if word in map(str.upper, settings.get(EXTRA_WORDS) or ()):
        return True, f"{word} is one of this game's extra words."
    if settings.get(DICTIONARY) is Dictionary.ANY:
        return True, "This game takes any run of letters as a word."
    if entry.names:
        return (
            False,
            f"WordNet has {word} only with a capital, as {listed(dict.fromkeys(name.base_form for name in entry.names))}. {VOTE_IT_IN}",
        )
    return (
        False,
        f"{word} is not in WordNet, which lists only nouns, verbs, adjectives and adverbs, and so lacks even THE, AND and OF. {VOTE_IT_IN}",
    )
