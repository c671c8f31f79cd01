from django.urls import path

from games.composer import completions, link_cards

pages = [
    path("completions/", completions.completions, name="completions"),
    path("rules/<str:number>/card/", link_cards.rule_card, name="rule-card"),
    path("proposals/<number:number>/card/", link_cards.proposal_card, name="proposal-card"),
]
