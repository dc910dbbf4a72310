// Sends each ship to the nearest planet with room, and then after the enemy. Standard error is your log.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

// A planet, or with a radius of 0 a ship or a point.
struct Body {
  int id = -1;
  double x = 0, y = 0, radius = 0;
  double gap_to(const Body& other) const { return std::hypot(x - other.x, y - other.y) - other.radius; }
};

struct State {
  std::vector<Body> flyers, enemies, open_planets, obstacles;
};

State read_state(int me) {
  State state;
  int players = 0, planets = 0, owner, ships, health, status, spots, owned;
  double unused;
  for (std::cin >> players; players > 0; players--) {
    for (std::cin >> owner >> ships; ships > 0; ships--) {
      Body ship;
      std::cin >> ship.id >> ship.x >> ship.y >> health >> unused >> unused >> status >> unused >> unused >> unused;
      (owner == me ? state.obstacles : state.enemies).push_back(ship);
      if (owner == me && status == 0) state.flyers.push_back(ship);
    }
  }
  for (std::cin >> planets; planets > 0; planets--) {
    Body planet;
    std::cin >> planet.id >> planet.x >> planet.y >> health >> planet.radius >> spots >> unused >> unused;
    std::cin >> owned >> owner >> ships;
    state.obstacles.push_back(planet);
    if ((!owned || owner == me) && ships < spots) state.open_planets.push_back(planet);
    while (ships-- > 0) std::cin >> unused;
  }
  return state;
}

// Stops a little short of the target. The path becomes an obstacle, since friends that touch both die.
void fly(const Body& ship, const Body& target, std::vector<Body>& obstacles) {
  int thrust = std::clamp(int(ship.gap_to(target) - 2), 0, 7);
  int straight = std::lround(std::atan2(target.y - ship.y, target.x - ship.x) * 180 / M_PI);
  for (int swerve : {0, 20, -20, 40, -40, 60, -60, 90, -90}) {
    int angle = (straight + swerve + 360) % 360;
    double dx = std::cos(angle * M_PI / 180), dy = std::sin(angle * M_PI / 180);
    std::vector<Body> path;
    for (int step = 1; step <= thrust; step++) path.push_back({-1, ship.x + step * dx, ship.y + step * dy});
    auto blocks = [&](const Body& other) {
      bool is_self = other.id == ship.id && other.radius == 0;
      return !is_self && std::any_of(path.begin(), path.end(), [&](auto& point) { return point.gap_to(other) < 1.5; });
    };
    if (std::any_of(obstacles.begin(), obstacles.end(), blocks)) continue;
    obstacles.insert(obstacles.end(), path.begin(), path.end());
    std::cout << "t " << ship.id << ' ' << thrust << ' ' << angle << ' ';
    return;
  }
}

int main() {
  int me, width, height;
  std::cin >> me >> width >> height;
  read_state(me);  // Turn 1 repeats it.
  std::cout << "Starter" << std::endl;

  for (State state = read_state(me); std::cin; state = read_state(me)) {
    bool is_settling = !state.open_planets.empty();
    const auto& targets = is_settling ? state.open_planets : state.enemies;
    for (const Body& ship : state.flyers) {
      auto is_nearer = [&](auto& a, auto& b) { return ship.gap_to(a) < ship.gap_to(b); };
      const Body& target = *std::min_element(targets.begin(), targets.end(), is_nearer);
      if (is_settling && ship.gap_to(target) <= 4.5) std::cout << "d " << ship.id << ' ' << target.id << ' ';
      else fly(ship, target, state.obstacles);
    }
    std::cout << std::endl;
  }
}
