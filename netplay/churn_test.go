package netplay

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/rollback"
)

func TestPlayersWhoComeGoAndStrayEndInAgreement(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inMemory(t, RoomConfig{Players: 4}, func(t *table) { churn(t, fixmath.NewRand(seed)) })
		})
	}
}

// churn leaves the first two players alone, so that there is always a majority.
func churn(t *table, random fixmath.Rand) {
	prediction := rollback.Prediction(random.IntN(2))
	join := func(invitation Invitation) *guest {
		config := Config{Delay: random.IntN(4), Window: random.IntN(16), SnapshotInterval: 1 + random.IntN(20), Prediction: prediction}
		if random.IntN(2) == 0 {
			config.Impairment = badNetwork
		}
		return t.join(invitation, config)
	}
	var players [4]*guest
	for seat := range players {
		players[seat] = join(t.room.Invitation)
	}
	strayed := false
	for range 6 {
		t.agree(rollback.Tick(random.IntN(20)), players[:2]...)
		seat := 2 + random.IntN(2)
		switch g := players[seat]; random.IntN(3) {
		case 0:
			require.NoError(t, g.Close())
			players[seat] = join(g.Ticket())
		case 1:
			g.frozen = true
			players[seat] = join(g.Ticket())
		case 2:
			if !strayed {
				strayed, g.game.strayAt = true, []rollback.Tick{players[0].Status().Tick + 3}
			}
		}
	}
	t.until("everybody's return", func() bool {
		require.NoError(t, players[2].err)
		require.NoError(t, players[3].err)
		return players[2].Status().Phase == Playing && players[3].Status().Phase == Playing
	})
	t.agree(40, players[:]...)
	t.assertSame(players[0], players[1])
}
