//go:build ignore

// Maketable writes simplified.txt from OpenCC's character dictionary. It needs
// OpenCC's opencc_dict program, and is run by hand to follow a new release:
//
//	go run maketable.go /usr/share/opencc/TSCharacters.ocd2
//
// A changed table changes the terms, so raise Version with it.
package main

import (
	"log"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const header = `# Traditional characters, each followed by its simplified form. Written by maketable.go.
# Derived from TSCharacters of OpenCC (https://github.com/BYVoid/OpenCC),
# copyright Carbo Kuo and contributors, under the Apache License 2.0.
`

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run maketable.go TSCharacters.ocd2")
	}
	const out = "simplified.txt"
	if err := exec.Command("opencc_dict", "-i", os.Args[1], "-f", "ocd2", "-t", "text", "-o", out).Run(); err != nil {
		log.Fatal(err)
	}
	text, err := os.ReadFile(out)
	if err != nil {
		log.Fatal(err)
	}
	simple := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if forms := strings.Fields(line); forms[0] != forms[1] {
			simple[forms[0]] = forms[1]
		}
	}
	table := header
	for i, from := range slices.Sorted(maps.Keys(simple)) {
		to := simple[from]
		if further, ok := simple[to]; ok { // folding twice must equal folding once
			to = further
		}
		if table += from + to; i%32 == 31 {
			table += "\n"
		}
	}
	if err := os.WriteFile(out, []byte(table+"\n"), 0o644); err != nil {
		log.Fatal(err)
	}
}
