from games.pages.navigation import Tab

Tab("Rules", "rulebook", 60)
