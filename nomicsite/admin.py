"""Django looks here for the app's part of the admin."""

import nomicsite.operator.admin  # noqa: F401
