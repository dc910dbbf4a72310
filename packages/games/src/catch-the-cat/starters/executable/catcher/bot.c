// Reads "catcher 11", then a line of 121 cells for each move, and answers with an empty cell for a bucket.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
#include <stdio.h>
#include <string.h>

static const int STEPS[6][2] = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};

int main(void) {
  char cells[122];
  int size;
  if (scanf("%*s %d", &size) != 1) return 1;

  for (int turn = 1; scanf("%121s", cells) == 1; turn++) {
    int cat = strchr(cells, 'C') - cells;
    for (int k = turn;; k++) {
      int di = STEPS[k % 6][0], dj = STEPS[k % 6][1];
      int i = (cat / size + di + size) % size, j = (cat % size + dj + size) % size;
      if (cells[size * i + j] != '.') continue;
      printf("%d %d\n", i, j);
      fflush(stdout);
      break;
    }
  }
}
