"""A traceback in the log means a fault in the program, and nothing else."""

import logging

from games.engine.infra import outages


class OnlyOurTracebacks(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        # A request that Django finds suspicious is the sender's fault, and anyone can send thousands.
        if record.name.startswith("django.security."):
            record.exc_info = None
        # An outage has its own line, in place of a library's for each failure and Django's for each 503.
        in_outage = outages.record_if_outage(record.exc_info[1] if record.exc_info else None)
        return not in_outage and getattr(record, "status_code", 0) != 503
