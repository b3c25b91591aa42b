package club

import (
	"cmp"
	"context"
	"iter"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// View is all that a board needs to show a game and offer its moves.
type View struct {
	ID        string            `json:"id"`
	Version   int               `json:"version"`
	Title     string            `json:"title"`
	Players   map[string]Player `json:"players"`
	Positions []PositionView    `json:"positions"` // the start, then one after each move
	Turn      string            `json:"turn"`
	// Routes holds every way to enter a legal move, while a person is to move.
	Routes      [][]board.Square `json:"routes"`
	MustCapture bool             `json:"must_capture"`
	CanTakeBack bool             `json:"can_take_back"`
	QuietPlies  int              `json:"quiet_plies"`
	QuietLimit  int              `json:"quiet_limit"`
	Clock       *ClockView       `json:"clock,omitempty"`
	Ending      *Ending          `json:"ending,omitempty"`
	CanReview   bool             `json:"can_review"`
	Setup       *Setup           `json:"setup,omitempty"`
	ThinkMS     int64            `json:"think_ms"` // the longest search for a hint
	Trouble     string           `json:"trouble,omitempty"`

	// The rest is for games between people.

	Waiting      bool       `json:"waiting,omitempty"`
	Offer        *OfferView `json:"offer,omitempty"`
	Rematch      string     `json:"rematch,omitempty"`
	Seat         string     `json:"seat,omitempty"`  // the viewer's
	Token        string     `json:"token,omitempty"` // only in the answer that gives the seat
	CanOfferDraw bool       `json:"can_offer_draw,omitempty"`
	CanAbort     bool       `json:"can_abort,omitempty"`
	CanClaim     bool       `json:"can_claim,omitempty"`
	ClaimInMS    int64      `json:"claim_in_ms,omitempty"` // if nothing happens meanwhile
	CanRematch   bool       `json:"can_rematch,omitempty"`
}

// Player is one side of a game.
type Player struct {
	Name      string `json:"name"`
	Level     int    `json:"level,omitempty"`     // 0 for a person
	Open      bool   `json:"open,omitempty"`      // no one has taken the seat
	Connected *bool  `json:"connected,omitempty"` // only between people
}

// PositionView is a position and the move that led to it.
type PositionView struct {
	FEN     string `json:"fen"`
	Move    string `json:"move,omitempty"`
	Comment string `json:"comment,omitempty"`
}

// ClockView is the clocks as they stood when the view was made.
type ClockView struct {
	BlackMS int64  `json:"black_ms"`
	WhiteMS int64  `json:"white_ms"`
	Running string `json:"running,omitempty"`
}

// OfferView is the offer that stands.
type OfferView struct {
	Kind string `json:"kind"`
	By   string `json:"by"`
}

// View returns the game as a client sees it.
func (g *Game) View(client Client) View {
	g.locked(func() { g.attend(client, 0) })
	view, _ := g.look(client)
	return view
}

func (g *Game) viewWithToken(client Client) View {
	view := g.View(client)
	view.Token = client.Token
	return view
}

// Watch yields the game now and after each change, until ctx ends or the club
// closes. Changes in quick succession may come as one. It yields nil at each
// tick of pulse, which may be nil. A player who watches is connected.
func (g *Game) Watch(ctx context.Context, client Client, pulse <-chan time.Time) iter.Seq[*View] {
	return func(yield func(*View) bool) {
		g.locked(func() {
			client.Unseen = client.Unseen || g.waiting() // a host may look away long before anyone accepts
			g.attend(client, 1)
		})
		defer g.locked(func() { g.attend(client, -1) })
		view, changed := g.look(client)
		for next := &view; yield(next); {
			select {
			case <-changed:
				var view View
				view, changed = g.look(client)
				next = &view
			case <-pulse:
				next = nil
			case <-ctx.Done():
				return
			case <-g.life.Done():
				return
			}
		}
	}
}

func (g *Game) locked(do func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	do()
}

func (g *Game) look(client Client) (view View, changed <-chan struct{}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checkFlag()
	view = View{
		ID:          g.id,
		Version:     g.Version,
		Title:       g.Title,
		Players:     g.presentPlayers(),
		Positions:   g.positions,
		Turn:        colorName(g.turn()),
		Routes:      g.routes(),
		MustCapture: g.played.Position().HasCapture(),
		QuietPlies:  g.played.QuietPlies(),
		QuietLimit:  board.QuietLimit,
		Clock:       g.Clock.view(g.now()),
		Ending:      g.Ending,
		CanReview:   g.played.Plies() > 0 && (g.Ending != nil || g.loaded != nil),
		Setup:       g.Setup,
		Trouble:     g.trouble,
		Waiting:     g.waiting(),
		Rematch:     g.Rematch,
		Offer:       g.Offer.view(),
		ThinkMS:     g.club.moveTime.Milliseconds(),
	}
	if wait, claimable := g.untilClaim(); claimable {
		view.ClaimInMS = max(wait.Milliseconds(), 0)
	}
	if side, err := g.sideOf(client); err == nil {
		g.showRights(&view, side)
	}
	return view, g.changed
}

func (g *Game) showRights(view *View, side board.Color) {
	view.CanTakeBack = g.checkOffer(offerTakeBack, side) == nil
	if g.seated() {
		view.Seat = colorName(side)
		view.CanOfferDraw = g.checkOffer(offerDraw, side) == nil
		view.CanRematch = g.checkOffer(offerRematch, side) == nil
		view.CanAbort, view.CanClaim = g.checkAbort() == nil, g.checkClaim(side) == nil
	}
}

func (g *Game) presentPlayers() map[string]Player {
	players := g.players()
	for side, connected := range g.presence.connected {
		if name := colorName(board.Color(side)); g.seated() {
			player := players[name]
			player.Connected = new(connected.holds())
			players[name] = player
		}
	}
	return players
}

func (s *state) players() map[string]Player {
	return map[string]Player{"black": s.player(board.Black), "white": s.player(board.White)}
}

func (s *state) player(side board.Color) Player {
	switch seat := s.Seats[side]; {
	case s.seated() && seat.Key == "":
		return Player{Name: "Open seat", Open: true}
	case s.seated():
		return Player{Name: cmp.Or(seat.Name, "Anonymous")}
	case s.level() != 0:
		return Player{Name: cmp.Or(seat.Name, "You"), Level: seat.Level}
	default:
		return Player{Name: cmp.Or(seat.Name, side.String())}
	}
}

func (s *state) routes() [][]board.Square {
	routes := [][]board.Square{}
	if s.checkPersonToMove() == nil {
		for _, move := range s.played.Position().Moves() {
			routes = append(routes, move.Routes()...)
		}
	}
	return routes
}

func (c *clock) view(now millis) *ClockView {
	if c == nil {
		return nil
	}
	view := &ClockView{BlackMS: int64(c.remaining(board.Black, now)), WhiteMS: int64(c.remaining(board.White, now))}
	if c.Running {
		view.Running = colorName(c.Turn)
	}
	return view
}
