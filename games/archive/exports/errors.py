class InvalidExport(Exception):
    """Says what is wrong with the file."""


class Unreadable(InvalidExport):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This is not JSON that can be read: {cause[:120]}.")
