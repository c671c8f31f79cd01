from games.pages.navigation import Offer, Tab
from games.thread.talk import say

Tab("Thread", "thread", 10)
Offer(say, "Talk", 10, inline=True)
