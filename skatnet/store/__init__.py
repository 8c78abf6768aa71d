"""What is kept on disk: identities, preferences, friends and journals."""
