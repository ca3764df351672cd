package level_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/format/input/inputtest"
	"github.com/fixnav/fixnav/level"
)

func declared(charset string) string {
	return `<?xml version="1.0" encoding="` + charset + `"?>` + "\n"
}

func mapWithLayer(name string) string {
	return tmx(`<objectgroup name="` + name + `"><object name="hut" width="10" height="10"/></objectgroup>`)
}

func TestXMLIsReadInItsDeclaredCharsetUnlessMarked(t *testing.T) {
	inUTF8, inUTF16 := mapWithLayer("база"), inputtest.Savings["UTF-16LE"]
	for how, text := range map[string]string{
		"undeclared":            inUTF8,
		"Windows-1251":          declared("Windows-1251") + mapWithLayer("\xe1\xe0\xe7\xe0"),
		"KOI8-R":                "\r\n" + declared("koi8-r") + mapWithLayer("\xc2\xc1\xda\xc1"),
		"UTF-16":                inUTF16(declared("UTF-16") + inUTF8),
		"saved again as UTF-16": inUTF16(declared("Windows-1251") + inUTF8),
		"saved again as UTF-8":  "\ufeff" + declared("Windows-1251") + inUTF8,
		"UTF-16 in name only":   declared("utf-16") + inUTF8,
	} {
		t.Run(how, func(t *testing.T) {
			loaded := load(t, text, level.Options{Solid: []string{"база"}})
			require.Len(t, loaded.Objects, 1)
			assert.Equal(t, "база", loaded.Objects[0].Layer)
			assert.InDelta(t, 11, area(t, loaded), 0)
		})
	}
}

func TestAStrayByteSpoilsOnlyItself(t *testing.T) {
	const name = "café \xe9"
	xml := tmx(solidObjects(`<object name="` + name + `" width="10" height="10"/>`))
	for format, text := range map[string]string{
		"XML":          xml,
		"declared XML": declared("UTF-8") + xml,
		"Tiled JSON":   tmj(`"layers": [{"type": "objectgroup", "name": "walls", "objects": [{"name": "` + name + `", "width": 10, "height": 10}]}]`),
		"JSON":         `{"floors": [[[0,0],[11,0],[0,2]]], "objects": [{"name": "` + name + `", "point": [0,0]}]}`,
	} {
		t.Run(format, func(t *testing.T) {
			for _, mark := range []string{"", "\ufeff"} {
				loaded := load(t, mark+text, level.Options{})
				require.Len(t, loaded.Objects, 1)
				assert.Equal(t, "café \ufffd", loaded.Objects[0].Name)
				assert.InDelta(t, 11, area(t, loaded), 0)
			}
		})
	}
	assert.InDelta(t, 11, area(t, load(t, mapWithLayer("walls\xff"), level.Options{})), 0)
}
