"""The only PGN reader: text to records of tags and move text, and records to games."""
