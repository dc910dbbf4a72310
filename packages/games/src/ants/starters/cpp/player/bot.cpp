// Each ant steps towards the nearest food or enemy hill in sight, or wanders if there is none.
// Standard output is for orders. What you write to std::cerr goes to your log.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <vector>

using Place = std::pair<int, int>;  // Row and column.

const char DIRECTIONS[] = "nesw";
const Place STEPS[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

int rows, cols;
std::set<Place> water;  // It is sent only once, so remember it.
std::set<Place> taken;  // Food blocks a step, and two ants on one square both die.
std::vector<Place> mine, goals;

Place step(Place from, int direction) {
  auto [down, across] = STEPS[direction];
  return {(from.first + down + rows) % rows, (from.second + across + cols) % cols};
}

int distanceToGoal(Place from) {
  int nearest = rows + cols;
  for (auto [row, col] : goals) {
    int down = std::abs(from.first - row), across = std::abs(from.second - col);
    nearest = std::min(nearest, std::min(down, rows - down) + std::min(across, cols - across));
  }
  return nearest;
}

void moveAnt(Place ant) {
  int best = -1;
  double lowest = 1e9;
  for (int direction = 0; direction < 4; direction++) {
    Place to = step(ant, direction);
    if (water.count(to) || taken.count(to)) continue;
    // A little chance gets an ant round most corners.
    double cost = distanceToGoal(to) + 3.0 * std::rand() / RAND_MAX;
    if (cost < lowest) lowest = cost, best = direction;
  }
  if (best < 0) return;
  taken.insert(step(ant, best));
  std::cout << "o " << ant.first << ' ' << ant.second << ' ' << DIRECTIONS[best] << '\n';
}

void takeTurn() {
  taken.insert(mine.begin(), mine.end());
  for (Place ant : mine) moveAnt(ant);
  std::cout << "go" << std::endl;
  mine.clear();
  goals.clear();
  taken.clear();
}

int main() {
  Place place;
  int owner = 0;
  for (std::string word; std::cin >> word && word != "end";) {
    if (word == "rows") std::cin >> rows;
    if (word == "cols") std::cin >> cols;
    if (word == "w" || word == "f" || word == "a" || word == "h") std::cin >> place.first >> place.second;
    if (word == "a" || word == "h") std::cin >> owner;

    if (word == "w") water.insert(place);
    if (word == "f") taken.insert(place);
    if (word == "f" || (word == "h" && owner != 0)) goals.push_back(place);
    if (word == "a" && owner == 0) mine.push_back(place);
    if (word == "ready" || word == "go") takeTurn();
  }
}
