"""Reading rosters and results from CSV and .xlsx files, as people really save them."""
