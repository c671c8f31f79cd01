"""How a higher package has deliveries queued, ordered, retried and logged, while it makes their requests itself."""

from typing import Protocol

from games.engine.registry import Registry
from games.webhooks.background_calls import Request
from games.webhooks.models import Delivery, Webhook
from games.webhooks.retries import Answer, Step


class Carrier(Protocol):
    def why_it_cannot_send(self) -> str:
        """Empty if it can. Otherwise the webhook stops, and says this."""

    def name_of(self, hook: Webhook) -> str:
        """What pages call the place to which it sends."""

    def request_for(self, hook: Webhook, delivery: Delivery) -> Request: ...

    def take_answer(self, delivery: Delivery, answer: Answer) -> tuple[Step, str] | None:
        """Runs with the webhook locked. It may give a step and a fault in place of the usual ones."""


# By the name in a webhook's `carrier`.
CARRIERS: Registry[str, Carrier] = Registry("carrier of deliveries")


def destination_of(hook: Webhook) -> str:
    return CARRIERS[hook.carrier].name_of(hook) if hook.carrier else hook.host
