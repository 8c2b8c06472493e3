"""Facts about players rated about 2200 and up, and telling who an entrant is."""
