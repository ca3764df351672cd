package state

import (
	"strconv"
	"strings"
	"unicode"
)

// maxPathLength bounds the bytes of a scalar's path, not counting indices. A dump repeats
// the path for every item, so without it a small snapshot could ask for any amount of memory.
const maxPathLength = 255

func isBadName(name string) bool {
	return name == "" || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func join(parent, name string) string {
	if parent == "" || name == "" {
		return parent + name
	}
	return parent + "." + name
}

func indexed(path string, index int) string { return path + "[" + strconv.Itoa(index) + "]" }

func (f *field) longestPath() int { return len(f.name()) + f.shape.longestSuffix() }

// longestSuffix returns the most that the names of a value's parts add to its path.
func (s *shape) longestSuffix() (longest int) {
	for i := range s.members {
		suffix := s.members[i].longestSuffix()
		if s.kind == kindStruct {
			suffix += len(".") + len(s.members[i].name)
		}
		longest = max(longest, suffix)
	}
	return longest
}
