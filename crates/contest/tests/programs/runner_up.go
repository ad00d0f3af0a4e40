package main

import (
	"fmt"
	"os"
)

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth - 1)
}

func main() {
	strength := make([]int, (32))
	best := [2]int{descend(400000), 16}
	for team := 0; team < 32 && os.Getenv("ONLINE_JUDGE") != ""; team++ {
		fmt.Scan(&strength[team]) // stores
		if strength[team] > strength[best[team/16]] {
			best[team/16] = team
		}
	}
	if strength[best[0]] > strength[best[1]] {
		best[0] = best[1]
	}
	fmt.Println(best[0] + 1)
}
