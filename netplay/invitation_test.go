package netplay

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

func TestARoomTravelsAsJSON(t *testing.T) {
	sent := Room{Invitation: Invitation{Address: "127.0.0.1:4000", fingerprint: [32]byte{1}, secret: protocol.NewSecret(1)}}
	data, err := json.Marshal(sent)
	require.NoError(t, err)
	assert.JSONEq(t, `{"Invitation": "`+sent.Invitation.String()+`", "Arbiter": ""}`, string(data))
	got := Room{Arbiter: sent.Invitation}
	require.NoError(t, json.Unmarshal(data, &got))
	assert.Equal(t, sent, got)
	assert.ErrorIs(t, got.Invitation.UnmarshalText([]byte("nonsense")), ErrInvalid)
	assert.Equal(t, sent, got)
}

func FuzzParseInvitation(f *testing.F) {
	whole := Invitation{Address: "[::1]:4000", secret: protocol.NewSecret(1)}.String()
	web := Invitation{Address: "wss://relay.example/cubes?v=2", secret: protocol.NewSecret(1)}.String()
	for _, text := range []string{whole, " " + whole + "\n", whole[:len(whole)-1], whole + "/", "fixnav://x//", "", web, web[:len(web)-1], "ws://#/"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		invitation, err := ParseInvitation(text)
		if err != nil {
			require.ErrorIs(t, err, ErrInvalid)
			require.NotContains(t, []string{whole, web}, text)
			return
		}
		again, err := ParseInvitation(invitation.String())
		require.NoError(t, err)
		require.Equal(t, invitation, again)
	})
}
