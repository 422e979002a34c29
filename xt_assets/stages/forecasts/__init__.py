"""What happens next: the chances in each match, and of each place in the final table."""
