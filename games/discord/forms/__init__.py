"""Any action's form, in Discord's pop-ups. Its inputs come from the controls of the site's own forms."""
