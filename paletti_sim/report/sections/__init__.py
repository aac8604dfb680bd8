"""One section for each kind of result: its words, tables, figures and JSON."""
