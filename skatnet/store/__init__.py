"""What is kept on disk: identities, preferences, journals and transcripts."""
