package page

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/examples/cubes/member"
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/netplay"
)

func TestOnlyThePageMaySendInput(t *testing.T) {
	arena, err := rules.NewArena(rules.DefaultSeed)
	require.NoError(t, err)
	person := member.NewPerson(arena, netplay.Invitation{})
	go func() { _ = person.Run(t.Context(), 1) }()
	p, err := ServePrivate(0, person)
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

	assert.Equal(t, http.StatusOK, status("GET", p.URL, origin, ""))
	assert.Equal(t, http.StatusNotFound, status("GET", origin+"/", origin, ""))
	assert.Equal(t, http.StatusNotFound, status("POST", origin+"/ask", origin, "{}"))
	assert.Equal(t, http.StatusNotFound, status("GET", p.URL+"ask", origin, ""))
	assert.Equal(t, http.StatusForbidden, status("POST", p.URL+"ask", "http://elsewhere.example", "{}"))
	assert.Equal(t, http.StatusBadRequest, status("POST", p.URL+"ask", origin, `{"Barricade": [1]}`))
	assert.Equal(t, http.StatusOK, status("POST", p.URL+"ask", origin, `{"Barricade": [-1.5, 2]}`))
}

func TestAFailedBuildIsExplainedAndAnswered(t *testing.T) {
	t.Chdir(t.TempDir())
	public := NewPublic()
	assert.ErrorContains(t, public.Build(t.Context()), "has to run in a checkout")
	assert.HTTPStatusCode(t, public.ServeHTTP, "GET", "/guest.wasm", nil, http.StatusInternalServerError)
	assert.HTTPBodyContains(t, public.ServeHTTP, "GET", "/game.js", nil, "WebAssembly")
}
