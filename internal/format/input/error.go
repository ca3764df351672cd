package input

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// Error is a mistake in a file.
type Error struct {
	File string
	Line int    // counted from 1; 0 when the whole file is at fault
	Path string // the JSON path, such as floors[2][0], if there is one
	Err  error  // the cause
}

// Error formats the mistake as "file:line: path: cause".
func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += ":" + strconv.Itoa(e.Line)
	}
	if e.Path != "" {
		place += ": " + e.Path
	}
	return Printable(place + ": " + e.Err.Error())
}

// Printable spells out the characters that a terminal would obey or hide, line ends and tabs aside.
func Printable(text string) string {
	var printable strings.Builder
	for _, r := range text {
		if r == '\n' || r == '\t' || strconv.IsGraphic(r) {
			printable.WriteRune(r)
		} else {
			printable.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return printable.String()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns a mistake on a line of the file.
func (f *File) Errorf(line int, format string, args ...any) error {
	return &Error{File: f.Name, Line: line, Err: fmt.Errorf(format, args...)}
}

// LineAt returns the number of the line that holds a byte offset.
func (f *File) LineAt(offset int) int {
	return 1 + bytes.Count(f.Text[:min(max(offset, 0), len(f.Text))], []byte("\n"))
}

// Quote quotes a user's text for a message, cut short if it is long.
func Quote(text string) string { return fmt.Sprintf("%.60q", text) }

// List quotes names for a message and joins them with commas.
func List(names []string) string {
	const most = 40
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}

// Unknown reports a name that is not among the known ones, and suggests the one meant.
func Unknown(kind, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %s: there are none", kind, Quote(name))
	}
	best, fewest := "", min(3, (len(name)+4)/3)
	for _, candidate := range known {
		if len(name) > 64 || len(candidate) > 64 {
			continue
		}
		if edits := editDistance(strings.ToLower(name), strings.ToLower(candidate)); edits < fewest {
			best, fewest = candidate, edits
		}
	}
	hint := ""
	if best != "" {
		hint = fmt.Sprintf(" (did you mean %s?)", Quote(best))
	}
	return fmt.Errorf("unknown %s %s%s; the %ss are %s", kind, Quote(name), hint, kind, List(known))
}

// editDistance counts the insertions, deletions and replacements that turn one word into another.
func editDistance(from, to string) int {
	row := make([]int, len(to)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(from) {
		diagonal := row[0]
		row[0]++
		for j := range len(to) {
			replace := diagonal
			if from[i] != to[j] {
				replace++
			}
			diagonal, row[j+1] = row[j+1], min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(to)]
}
