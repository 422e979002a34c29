"""StatsBomb's open data, which records carries and xG."""
