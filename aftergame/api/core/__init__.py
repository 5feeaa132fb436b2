"""What every route shares: access, bodies, paging, errors and their documentation."""
