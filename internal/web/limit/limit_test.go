package limit

import (
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

// admitted counts the requests that get through in a row. They stay open unless closed is set.
func admitted(c *Client, cost Cost, closed bool) (count int) {
	for ; count < 100_000; count++ {
		done, err := c.admit(cost)
		if err != nil {
			break
		}
		if closed {
			done()
		}
	}
	return count
}

func TestEachLimitHoldsForOneClientAndRefills(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clients := New(1)
		of := func(address string) *Client { return clients.Of(netip.MustParseAddr(address)) }
		want := func(what string, got, want int) {
			if got != want {
				t.Errorf("%s: %d, want %d", what, got, want)
			}
		}
		want("requests", admitted(of("192.0.2.1"), Cost{}, true), requestBurst)
		want("the same client, as IPv6", admitted(of("::ffff:192.0.2.1"), Cost{}, true), 0)
		want("games", admitted(of("2001:db8::1"), Cost{Game: true}, true), gameBurst)
		want("the same subscriber", admitted(of("2001:db8::2"), Cost{Game: true}, true), 0)
		want("streams", admitted(of("192.0.2.2"), Cost{Stream: true}, false), maxStreams)
		want("requests beside them", admitted(of("192.0.2.2"), Cost{}, false), maxOpen-maxStreams)
		time.Sleep(10 * time.Second)
		want("games later", admitted(of("2001:db8::1"), Cost{Game: true}, true), 10)

		time.Sleep(time.Hour)
		want("streams still open", admitted(of("192.0.2.2"), Cost{Stream: true}, false), 0)
		want("clients remembered", len(clients.clients), 1)
	})
}

func TestEngineTimeIsADebtToRepay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(1).Of(netip.MustParseAddr("192.0.2.1"))
		c.Spend(30 * time.Minute)
		c.Spend(time.Minute)
		time.Sleep(29 * time.Second)
		if err := c.Check(); !errors.Is(err, ErrExceeded) {
			t.Errorf("in debt: %v", err)
		}
		time.Sleep(2 * time.Second)
		if err := c.Check(); err != nil {
			t.Error(err)
		}
	})
}

// Sixty pupils load the page at once, with two tabs each. For an hour they move
// every two seconds, start a game every three minutes and ask for a hint a minute.
func TestAClassroomIsNotRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(1).Of(netip.MustParseAddr("192.0.2.1"))
		class := func(each int, cost Cost) {
			for range 60 * each {
				done, err := c.admit(cost)
				if err = errors.Join(err, c.Check()); err != nil {
					t.Fatal(err)
				}
				if !cost.Stream {
					done()
				}
			}
		}
		class(2*45, Cost{})
		class(2, Cost{Stream: true})
		for second := 0; second < 3600; second += 2 {
			class(1, Cost{})
			if second%180 == 0 {
				class(1, Cost{Game: true})
			}
			if second%60 == 0 {
				c.Spend(60 * time.Second)
			}
			time.Sleep(2 * time.Second)
		}
	})
}
