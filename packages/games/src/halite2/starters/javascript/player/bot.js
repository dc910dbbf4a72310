// Sends each ship to the nearest planet with room, and then after the enemy. What you print goes to your log.
const SWERVES = [0, 20, -20, 40, -40, 60, -60, 90, -90];

/** To a planet's surface, or to anything else's centre. */
const gap = (point, body) => Math.hypot(point.x - body.x, point.y - body.y) - (body.radius ?? 0);
const nearest = (ship, bodies) => bodies.toSorted((a, b) => gap(ship, a) - gap(ship, b))[0];

/**
 * Called once a turn. Answer with at most one order for each ship.
 * @param {import("../../../kit/view.ts").View} view
 */
export function takeTurn({ me, ships, planets }) {
  const fleet = ships.filter((ship) => ship.owner === me);
  const enemies = ships.filter((ship) => ship.owner !== me);
  const open = planets.filter((planet) => (planet.owner ?? me) === me && planet.ships.length < planet.spots);
  const obstacles = [...planets, ...fleet];

  const orders = [];
  for (const ship of fleet.filter(({ status }) => status === "undocked")) {
    const planet = nearest(ship, open);
    if (planet && gap(ship, planet) <= 4.5) orders.push(["d", ship.id, planet.id]);
    else orders.push(fly(ship, planet ?? nearest(ship, enemies), obstacles));
  }
  return orders;
}

/** Stops a little short of the target. The path becomes an obstacle, since friends that touch both die. */
function fly(ship, target, obstacles) {
  const thrust = Math.max(0, Math.min(7, Math.floor(gap(ship, target) - 2)));
  const straight = Math.round((Math.atan2(target.y - ship.y, target.x - ship.x) * 180) / Math.PI);
  const near = obstacles.filter((other) => other !== ship && gap(ship, other) < 9);
  for (const swerve of SWERVES) {
    const radians = ((straight + swerve) * Math.PI) / 180;
    const path = Array.from({ length: thrust }, (_, step) => ({
      x: ship.x + (step + 1) * Math.cos(radians),
      y: ship.y + (step + 1) * Math.sin(radians),
    }));
    if (path.some((point) => near.some((other) => gap(point, other) < 1.5))) continue;
    obstacles.push(...path);
    return ["t", ship.id, thrust, straight + swerve];
  }
  return ["t", ship.id, 0, 0];
}
