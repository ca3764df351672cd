package golden_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/golden"
)

// listener keeps a complaint in place of failing.
type listener struct {
	testing.TB
	complaint string
}

func (l *listener) Errorf(format string, args ...any) { l.complaint = fmt.Sprintf(format, args...) }

func TestAHashIsWrittenOnlyOnRequest(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(root, "go.mod"), nil, 0o644))
	require.NoError(t, os.Mkdir(filepath.Join(root, "crowd"), 0o755))
	t.Chdir(filepath.Join(root, "crowd"))
	complaint := func(update string, sum uint64) string {
		t.Setenv("UPDATE_GOLDEN", update)
		heard := &listener{TB: t}
		golden.Hash(heard, "crowd/march", sum)
		return heard.complaint
	}

	assert.Contains(t, complaint("", 0xab), "UPDATE_GOLDEN=1 writes it")
	assert.Empty(t, complaint("1", 0xab))
	assert.FileExists(t, filepath.Join(root, "testdata", "golden", "crowd", "march.hash"))
	assert.Contains(t, complaint("", 0xac), `has "00000000000000ac\n", want "00000000000000ab\n"`)
	assert.Empty(t, complaint("", 0xab))
}
