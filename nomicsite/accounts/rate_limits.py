"""The limits that django-allauth keeps, stated here so that they do not change with its version."""

LOCKED_MINUTES = 5
# Our own addition, which `lock_outs.py` counts.
PASSWORD_TRIES = "password_tries"  # noqa: S105
# Its "ip" is a client's address, and its "key" the name or the mail address that was typed.
FOR_ALLAUTH = {
    "signup": "20/m/ip",
    "login": "30/m/ip",
    "login_failed": "10/m/ip",
    PASSWORD_TRIES: f"5/{LOCKED_MINUTES}m/key",
    "reset_password": "20/m/ip,5/m/key",
    "reset_password_from_key": "20/m/ip",
    "change_password": "5/m/user",
    "reauthenticate": "10/m/user",
    "manage_email": "10/m/user",
    "confirm_email": "1/3m/key",
}
