package selfcheck_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/selfcheck"
)

// The file that this test keeps is the one that navviz selfcheck embeds.
func TestGoldenCases(t *testing.T) {
	var lines []byte
	for _, c := range selfcheck.Cases() {
		sum, err := c.Run()
		require.NoError(t, err, c.Name)
		lines = fmt.Appendf(lines, "%016x %s\n", sum, c.Name)
	}
	golden.Bytes(t, "selfcheck.txt", lines)
}
