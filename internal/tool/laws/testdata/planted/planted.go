// Package planted breaks the law of integers in every way that the test should notice.
package planted

import (
	"context"
	secret "crypto/rand"
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"sync"
	. "time"

	"github.com/fixnav/fixnav/fixmath"
)

type unit struct {
	speed float32 // offence: float
}

func floats(n int64, at fixmath.Vec2) {
	inferred := 0.5                       // offence: float
	_ = inferred                          // offence: float
	_ = int64(math.Sqrt(4))               // offence: float
	_ = int64(float64(n) * 1.5)           // offence: float
	_, _ = strconv.ParseFloat("1", 64)    // offence: float
	_, _ = strconv.ParseComplex("1", 128) // offence: float
	fmt.Println(at.Float64())             // offence: float
}

type health map[int]int

func mapOrder(units health, shared *sync.Map) {
	for range units { // offence: map order
	}
	_ = slices.Collect(maps.Keys(units))              // offence: map order
	_ = reflect.ValueOf(units).MapKeys()              // offence: map order
	shared.Range(func(_, _ any) bool { return true }) // offence: map order
}

func genericMapOrder[M ~map[int]int](units M) {
	for range units { // offence: map order
	}
}

func outsideWorld() {
	now := Now // offence: clock
	_ = now
	_, _ = context.WithTimeout(context.Background(), 5) // offence: clock
	_ = rand.IntN(6)                                    // offence: randomness
	_ = secret.Text()                                   // offence: randomness
	_ = maphash.MakeSeed()                              // offence: randomness
	_ = os.Getpid()                                     // offence: environment
}

func lawful(units health, order []int) int64 {
	const million = 1e6
	for _, id := range order {
		units[id]++
	}
	return million * math.MaxInt32 / int64(len(maps.Clone(units)))
}
