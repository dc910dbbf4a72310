# Reads "cat 11", then a line of 121 cells for each move, and answers with a step to an empty cell.
# A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
use strict;
use warnings;

my @steps = ([-1, 1], [0, 1], [-1, 0], [1, 0], [0, -1], [1, -1]);
my ($role, $size) = split " ", <STDIN>;
my $turn = 0;
while (my $cells = <STDIN>) {
    my $cat = index $cells, "C";
    for (my $k = ++$turn; ; $k++) {
        my ($di, $dj) = @{ $steps[$k % 6] };
        my ($i, $j) = ((int($cat / $size) + $di) % $size, ($cat + $dj) % $size);
        next if substr($cells, $size * $i + $j, 1) ne ".";
        print "$di $dj\n";
        last;
    }
}
