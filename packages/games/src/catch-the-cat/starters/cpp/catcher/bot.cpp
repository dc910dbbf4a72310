// Reads "catcher 11", then a line of 121 cells for each move, and answers with an empty cell for a bucket.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

const std::pair<int, int> STEPS[] = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};

int main() {
  std::string role, cells;
  int size;
  std::cin >> role >> size;

  while (std::cin >> cells) {
    int cat = cells.find('C');
    std::vector<std::pair<int, int>> moves;
    for (auto [di, dj] : STEPS) {
      int i = (cat / size + di + size) % size, j = (cat % size + dj + size) % size;
      if (cells[size * i + j] == '.') moves.emplace_back(i, j);
    }
    auto [a, b] = moves[std::rand() % moves.size()];
    std::cout << a << ' ' << b << std::endl;
  }
}
