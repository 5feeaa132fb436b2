"""Moving in: a file is checked whole, stored in one transaction, and then applied in pieces."""
