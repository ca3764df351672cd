package page

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/examples/cubes/presenter"
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/fixmath"
)

func TestOnlyThePageMaySendInput(t *testing.T) {
	p, err := Serve(0, presenter.Scenery{})
	require.NoError(t, err)
	defer func() { assert.NoError(t, p.Close()) }()
	origin := strings.Join(strings.Split(p.URL, "/")[:3], "/")
	require.Regexp(t, `^http://127\.0\.0\.1:\d+$`, origin)
	status := func(method, url, from, body string) int {
		request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
		require.NoError(t, err)
		request.Header.Set("Origin", from)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		return response.StatusCode
	}
	commands := make(chan []byte, 1)
	go func() { commands <- <-p.Commands }()

	assert.Equal(t, http.StatusOK, status("GET", p.URL, origin, ""))
	assert.Equal(t, http.StatusNotFound, status("GET", origin+"/", origin, ""))
	assert.Equal(t, http.StatusNotFound, status("POST", origin+"/big", origin, ""))
	assert.Equal(t, http.StatusNotFound, status("GET", p.URL+"big", origin, ""))
	assert.Equal(t, http.StatusForbidden, status("POST", p.URL+"big", "http://elsewhere.example", ""))
	assert.Equal(t, http.StatusBadRequest, status("POST", p.URL+"barricade", origin, "[1]"))
	assert.Equal(t, http.StatusNoContent, status("POST", p.URL+"barricade", origin, "[-1.5,2]"))
	assert.Equal(t, rules.PlaceBarricade(fixmath.Vec2{X: fixmath.Ratio(-3, 2), Y: fixmath.Int(2)}), <-commands)
}
