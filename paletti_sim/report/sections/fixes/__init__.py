"""Which change makes the seats fairest? Start at `section.fix_section`."""
