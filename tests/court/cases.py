"""The steps of a case, for the court's stories."""

from tests.berserkers import berserker


def brings(player, *defendants, statement="The sky is green."):
    return player.does("call-for-judgment", statement=statement, defendants=list(defendants))["number"]


def case(table, number=1):
    return table.read(f"cases/{number}/")


def rules(table, ruling, by=None, **more):
    judge = by or case(table)["judge"]
    table[judge].does("rule-on-case", case=1, ruling=ruling, **more)
    return judge


def appealed(count=5, ruling="true", **more):
    table = berserker(count)
    brings(table.ada)
    judge = rules(table, ruling, **more)
    table.ada.does("appeal", case=1)
    return table, judge, case(table)["panel"]


def history(table, rule):
    return [line["text"] for line in table.read(f"rules/{rule}/")["history"]][1:]
