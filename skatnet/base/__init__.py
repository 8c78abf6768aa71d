"""What every layer needs: failures with their codes, rate limits, and safe text."""
