"""Pages, figures and tables drawn from findings. Nothing is computed here."""
