"""Making a change to a setting that others have changed since it was written."""
