package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/state"
)

// mostFieldsListed is how many differing fields a summary shows unless it is asked for all.
const mostFieldsListed = 20

func listFields(fields []state.Difference, most int) string {
	var text strings.Builder
	for _, at := range sampleFields(fields, most) {
		fmt.Fprint(&text, "\n  ", fields[at])
	}
	if len(fields) > most {
		fmt.Fprintf(&text, "\n  and %d more", len(fields)-most)
	}
	return text.String()
}

var pathIndex = regexp.MustCompile(`\[\d+\]`)

// sampleFields returns the indices of the fields to list. It takes one of each name before a second
// of any, or one field of a hundred units would hide the building that moved them.
func sampleFields(fields []state.Difference, most int) []int {
	var firsts, repeats []int
	seen := map[string]bool{}
	for at, field := range fields {
		if name := pathIndex.ReplaceAllString(field.Path, ""); seen[name] {
			repeats = append(repeats, at)
		} else {
			seen[name], firsts = true, append(firsts, at)
		}
	}
	sample := append(firsts, repeats...)[:min(len(fields), most)]
	slices.Sort(sample)
	return sample
}
