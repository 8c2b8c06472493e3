"""Parts that know nothing of any one page: text, tables, charts, downloads, uploads, jobs and the board."""
