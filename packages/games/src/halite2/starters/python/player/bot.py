# Sends each ship to the nearest planet with room, and then after the enemy. What you print goes to your log.
from math import atan2, cos, degrees, floor, hypot, radians, sin

SWERVES = [0, 20, -20, 40, -40, 60, -60, 90, -90]


def take_turn(view):
    """Called once a turn. Returns at most one order for each ship."""
    me = view["me"]
    fleet = [ship for ship in view["ships"] if ship["owner"] == me]
    enemies = [ship for ship in view["ships"] if ship["owner"] != me]
    open_planets = [p for p in view["planets"] if p["owner"] in (None, me) and len(p["ships"]) < p["spots"]]
    obstacles = view["planets"] + fleet

    orders = []
    for ship in fleet:
        if ship["status"] != "undocked":
            continue
        target = min(open_planets or enemies, key=lambda each: gap(ship, each))
        if open_planets and gap(ship, target) <= 4.5:
            orders.append(["d", ship["id"], target["id"]])
        else:
            orders.append(fly(ship, target, obstacles))
    return orders


def gap(point, body):
    """To a planet's surface, or to anything else's centre."""
    return hypot(point["x"] - body["x"], point["y"] - body["y"]) - body.get("radius", 0)


def fly(ship, target, obstacles):
    """Stops a little short of the target. The path becomes an obstacle, since friends that touch both die."""
    thrust = max(0, min(7, floor(gap(ship, target) - 2)))
    straight = round(degrees(atan2(target["y"] - ship["y"], target["x"] - ship["x"])))
    near = [other for other in obstacles if other is not ship and gap(ship, other) < 9]
    for swerve in SWERVES:
        dx, dy = cos(radians(straight + swerve)), sin(radians(straight + swerve))
        path = [{"x": ship["x"] + step * dx, "y": ship["y"] + step * dy} for step in range(1, thrust + 1)]
        if all(gap(point, other) >= 1.5 for point in path for other in near):
            obstacles += path
            return ["t", ship["id"], thrust, straight + swerve]
    return ["t", ship["id"], 0, 0]
