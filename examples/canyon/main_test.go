package main

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheReadmeShowsThisProgram(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	source, err := os.ReadFile("main.go")
	require.NoError(t, err)
	_, body, _ := bytes.Cut(source, []byte("func main() {\n"))
	body, _, _ = bytes.Cut(body, []byte("\n}\n"))
	assert.Contains(t, string(readme), strings.ReplaceAll("\n"+string(body), "\n\t", "\n"))
}

func TestTheArmyArrives(t *testing.T) {
	t.Chdir("../..")
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	stdout := os.Stdout
	os.Stdout = writer
	main()
	os.Stdout = stdout
	require.NoError(t, writer.Close())

	output, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, 20, strings.Count(string(output), "arrived at"))
}
