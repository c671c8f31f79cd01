"""A container's health check: `python -m nomicsite.server.health_check PORT`. It loads no Django, and so is quick."""

import http.client
import sys
from contextlib import closing

PATIENCE_SECONDS = 8


def fault_at(port: int) -> str | None:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as link:
            link.request("GET", "/healthz")
            status = link.getresponse().status
    except (OSError, http.client.HTTPException) as error:
        return f"The site does not answer: {error}"
    return None if status == 200 else f"/healthz answered {status}."


if __name__ == "__main__":
    sys.exit(fault_at(int(sys.argv[1])))
