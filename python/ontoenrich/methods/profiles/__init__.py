"""Statistical profiles of words (Faatz, Seeberg and Steinmetz)."""
