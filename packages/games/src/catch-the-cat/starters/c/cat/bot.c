// Reads "cat 11", then a line of 121 cells for each move, and answers with a step to an empty cell.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int STEPS[6][2] = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};

int main(void) {
  char role[16], cells[122];
  int size;
  if (scanf("%15s %d", role, &size) != 2) return 1;

  while (scanf("%121s", cells) == 1) {
    int cat = strchr(cells, 'C') - cells, i, j;
    const int *step;
    do {
      step = STEPS[rand() % 6];
      i = (cat / size + step[0] + size) % size;
      j = (cat % size + step[1] + size) % size;
    } while (cells[size * i + j] != '.');
    printf("%d %d\n", step[0], step[1]);
    fflush(stdout);
  }
}
