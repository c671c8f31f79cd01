from games.archive.exports import verify_numbered
from games.archive.exports.verify_tables import CHECKS, ExportedGame


def faults(sections):
    """Where an export's tables differ from what its posts vouch for."""
    record = ExportedGame(sections)
    return [fault for check in (*CHECKS, *verify_numbered.CHECKS) for fault in check(record)]
