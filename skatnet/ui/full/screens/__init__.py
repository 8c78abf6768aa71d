"""The screens and dialogs of a table."""
