"""Recipes that reward, charge or fine members for proposing and talking."""

import re

from games.engine.text.words import listed
from games.inventions.recipes.book import choosing
from games.inventions.recipes.book.holdings import ME, MEMBER
from games.language.run.library import WORD
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import Code, code, list_of
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule

AUTHOR = Code("proposal.author")


@recipe("Rewards for proposals", Purpose.PROPOSALS, 1)
def authors(ask: Blanks, rule: NewRule) -> None:
    """An author gains when a proposal passes, and may lose when it fails."""
    gain, holding = choosing.some(ask, rule, "gain", "If it is adopted, its author gains", 3, choosing.SCORES)
    loss = ask.whole("loss", "If it is defeated, they lose", 0, least=0, most=holding.most)
    rule.says(
        f"When a proposal is adopted, its author gains {holding.words(gain)}.",
        f"When one is defeated, its author loses {holding.words(loss)}." if loss else "",
    )
    template = """
        @when("proposal $outcome")
        def $name(proposal):
            if proposal.author in members:
                $change
    """
    name = rule.function("adopted", "Reward the author")
    rule.script(template, outcome="adopted", name=name, change=holding.gain(AUTHOR, gain))
    if loss:
        name = rule.function("defeated", "Fine the author")
        rule.script(template, outcome="defeated", name=name, change=holding.lose(AUTHOR, loss))


@recipe("Rewards for voting", Purpose.PROPOSALS, 2)
def voters(ask: Blanks, rule: NewRule) -> None:
    """Everyone who took part gains, once the vote is decided."""
    amount, holding = choosing.some(ask, rule, "amount", "Each voter gains", 1)
    rule.says(
        f"When a proposal is adopted or defeated, each member who voted on it gains {holding.words(amount)}.",
        "An abstention counts, and a ballot that stays secret does not.",
    )
    rule.script(
        """
        @when("proposal adopted")
        @when("proposal defeated")
        def $name(proposal):
            for member in proposal.yes_voters + proposal.no_voters + proposal.abstainers:
                $gain
        """,
        name=rule.function("reward", "Reward the voters"),
        gain=holding.gain(MEMBER, amount),
    )


@recipe("A fee for proposing", Purpose.PROPOSALS, 3)
def fee(ask: Blanks, rule: NewRule) -> None:
    """Each proposal costs something, so that nobody floods the ballot."""
    amount, holding = choosing.some(ask, rule, "amount", "A proposal costs", 2)
    # If nobody could pay, nobody could ever propose repealing the fee.
    rule.says(
        f"Making a proposal costs {holding.words(amount)}.",
        "A member who cannot pay may still make one, for nothing, if they have no other open.",
    )
    rule.script(
        """
        @before("propose")
        def $name(me, proposal):
            if $spare >= $amount:
                $lose
            else:
                open_proposals = [other for other in Proposal.all(author=me, status="open") if other != proposal]
                require(not open_proposals, "Another proposal would cost $words, which you do not have.")
        """,
        name=rule.function("fee", "Charge the fee"),
        spare=holding.spare(ME),
        amount=amount,
        lose=holding.lose(ME, amount),
        words=holding.words(amount),
    )


def spoken_words(ask: Blanks, example: str) -> tuple[str, Code]:
    """Some words, as a rule lists them, and the test of whether `text` has any of them."""
    typed = ask.text("words", "The words", example, "With commas between. Capitals do not matter.", most=200)
    words = [word.strip().lower() for word in re.split("[,，、]", typed) if word.strip()]
    if not words or not all(WORD.fullmatch(word) for word in words):
        ask.refuse("words", "Give single words of letters and digits, with commas between.")
    test = code("any(word in $words for word in text.lower().words())", words=list_of(words))
    return listed((f'"{word}"' for word in words), "or"), test


@recipe("A swear jar", Purpose.PROPOSALS, 4)
def swear_jar(ask: Blanks, rule: NewRule) -> None:
    """Some words cost whoever says them in the thread."""
    words, test = spoken_words(ask, "loophole, scam")
    amount, holding = choosing.some(ask, rule, "amount", "The speaker loses", 1)
    rule.title = "The swear jar"
    rule.says(f"A member loses {holding.words(amount)} for each post of talk in which they say {words}.")
    rule.script(
        """
        @when("member said")
        def $name(member, text):
            if $test:
                $lose
        """,
        name=rule.function("fine", "The swear jar"),
        test=test,
        lose=holding.lose(MEMBER, amount),
    )
