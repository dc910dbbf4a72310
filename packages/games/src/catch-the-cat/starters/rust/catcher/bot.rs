// Reads "catcher 11", then a line of 121 cells for each move, and answers with an empty cell for a bucket.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
use std::io::{stdin, BufRead};

const SIZE: i32 = 11;
const STEPS: [(i32, i32); 6] = [(-1, 1), (0, 1), (-1, 0), (1, 0), (0, -1), (1, -1)];

fn main() {
    for line in stdin().lock().lines().skip(1) {
        let cells = line.unwrap().into_bytes();
        let cat = cells.iter().position(|&cell| cell == b'C').unwrap() as i32;
        for (di, dj) in STEPS {
            let (i, j) = ((cat / SIZE + di).rem_euclid(SIZE), (cat % SIZE + dj).rem_euclid(SIZE));
            if cells[(SIZE * i + j) as usize] == b'.' {
                println!("{} {}", i, j);
                break;
            }
        }
    }
}
