"""An export as someone would alter it who works the checksum out again, and leaves the posts' hashes as they were."""

import copy

import pytest

from games.archive.exports import verification


class File:
    def __init__(self, made):
        self.made = copy.deepcopy(made)
        self.tables = {name: rows for section in self.made["sections"].values() for name, rows in section.items()}

    def rows(self, table, **where):
        found = [row for row in self.tables[table] if where.items() <= row.items()]
        assert found, (table, where)
        return found

    def set(self, table, where, **values):
        self.rows(table, **where)[-1].update(values)
        return self

    def add(self, table, **row):
        self.tables[table].append(row)
        return self

    def drop(self, table, **where):
        self.tables[table].remove(self.rows(table, **where)[-1])
        return self


def assert_each_is_caught(sound, doctorings):
    verification.verify(sound)
    for doctor, reason in doctorings:
        made = doctor(File(sound)).made
        with pytest.raises(verification.InvalidExport, match=reason):
            verification.verify(made | {"checksum": verification.checksum(made)})
