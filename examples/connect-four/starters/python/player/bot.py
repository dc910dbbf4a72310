def take_turn(view):
    """Fills the columns from the left."""
    return next(x for x, column in enumerate(view["columns"]) if len(column) < view["rows"])
