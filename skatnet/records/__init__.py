"""Past matches: the archive of transcripts, the sync, the season and the ranking."""
