<?php
// Reads "catcher 11", then a line of 121 cells for each move, and answers with an empty cell for a bucket.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
const STEPS = [[-1, 1], [0, 1], [-1, 0], [1, 0], [0, -1], [1, -1]];

[$role, $size] = fscanf(STDIN, "%s %d");
for ($turn = 1; $cells = fgets(STDIN); $turn++) {
    $cat = strpos($cells, "C");
    for ($k = $turn; ; $k++) {
        [$di, $dj] = STEPS[$k % 6];
        $i = (intdiv($cat, $size) + $di + $size) % $size;
        $j = ($cat % $size + $dj + $size) % $size;
        if ($cells[$size * $i + $j] === ".") break;
    }
    echo "$i $j\n";
}
