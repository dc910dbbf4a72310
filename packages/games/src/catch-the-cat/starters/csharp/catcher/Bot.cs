// Reads "catcher 11", then a line of 121 cells for each move, and answers with an empty cell for a bucket.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
using System;

class Bot {
  static readonly int[,] Steps = {{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}};

  static void Main() {
    int size = int.Parse(Console.ReadLine().Split(' ')[1]);
    string cells;
    for (int turn = 1; (cells = Console.ReadLine()) != null; turn++) {
      int cat = cells.IndexOf('C');
      for (int k = turn; ; k++) {
        int di = Steps[k % 6, 0], dj = Steps[k % 6, 1];
        int i = (cat / size + di + size) % size, j = (cat % size + dj + size) % size;
        if (cells[size * i + j] != '.') continue;
        Console.WriteLine(i + " " + j);
        break;
      }
    }
  }
}
