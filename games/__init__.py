"""What any nomic has. Each package imports only from those before it in `apps.FEATURES`."""

from games import old_names

old_names.install()
