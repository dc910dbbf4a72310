// Reads "cat 11", then a line of 121 cells for each move, and answers with a step to an empty cell.
// A cell is '.' (empty), '#' (bucket) or 'C' (cat). Whatever you write to stderr is your log.
package main

import (
	"fmt"
	"strings"
)

var steps = [6][2]int{{-1, 1}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}, {1, -1}}

func main() {
	var role, cells string
	var size int
	fmt.Scan(&role, &size)
	for turn := 1; ; turn++ {
		if _, err := fmt.Scan(&cells); err != nil {
			return
		}
		cat := strings.IndexByte(cells, 'C')
		for k := turn; ; k++ {
			di, dj := steps[k%6][0], steps[k%6][1]
			i, j := (cat/size+di+size)%size, (cat%size+dj+size)%size
			if cells[size*i+j] == '.' {
				fmt.Println(di, dj)
				break
			}
		}
	}
}
