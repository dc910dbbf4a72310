# Called once a turn. The game's rules say what the view holds, and which moves there are.
def take_turn(view):
    print(view)
    return 0
