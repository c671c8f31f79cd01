"""The thread is paged by post number, never by offset or count."""

from dataclasses import dataclass

PAGE = 50
# A linked post is shown with a few that led up to it.
LEAD_IN = 5
# An open page grows as posts arrive, and then loses its oldest.
LONGEST_PAGE = 4 * PAGE


@dataclass(frozen=True)
class Window:
    first: int
    last: int
    newest: int

    @classmethod
    def starting(cls, first: int | None, newest: int) -> "Window":
        """With no first post, the latest page."""
        latest = max(1, newest - PAGE + 1)
        first = latest if first is None else max(1, min(first, latest))
        return cls(first, min(first + PAGE - 1, newest), newest)

    @classmethod
    def grown(cls, first: int, newest: int) -> "Window":
        """For an open page, which was the latest when it began with that post."""
        return cls(max(min(first, newest), newest - LONGEST_PAGE + 1), newest, newest)

    @classmethod
    def around(cls, number: int, newest: int) -> "Window":
        return cls.starting(None if number > newest - PAGE else number - LEAD_IN, newest)

    @property
    def is_latest(self) -> bool:
        return self.last == self.newest

    @property
    def earlier(self) -> int | None:
        return max(1, self.first - PAGE) if self.first > 1 else None

    @property
    def later(self) -> int | None:
        return None if self.is_latest else self.last + 1
