"""Pages, figures and tables drawn from findings. Nothing is computed here."""

import logging

# With a read-only home, matplotlib falls back on a temporary folder and logs advice about it.
# Python prints a logger's records only while it has no handler; a program's own still get them.
logging.getLogger("matplotlib").addHandler(logging.NullHandler())
