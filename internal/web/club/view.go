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

// Summary is a line about a game, for a list.
type Summary struct {
	ID      string            `json:"id"`
	Created time.Time         `json:"created"`
	Players map[string]Player `json:"players"`
	FEN     string            `json:"fen"`
	Turn    string            `json:"turn"`
	Setup   *Setup            `json:"setup,omitempty"`
	Ending  *Ending           `json:"ending,omitempty"`
	Waiting bool              `json:"waiting,omitempty"`
	Rematch string            `json:"rematch,omitempty"`
}

// Summary returns how the game stands.
func (g *Game) Summary() Summary {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checkFlag()
	fen := g.positions[len(g.positions)-1].FEN
	return Summary{g.id, g.Created, g.players(), fen, colorName(g.turn()), g.Setup, g.Ending, g.waiting(), g.Rematch}
}

// View returns the game as a client sees it.
func (g *Game) View(client Client) View {
	view, _ := g.look(client.Token)
	return view
}

func (g *Game) viewWithToken(token string) View {
	view, _ := g.look(token)
	view.Token = token
	return view
}

// Watch yields the game now and after each change, until ctx ends or the club
// closes. Changes in quick succession may come as one. It yields nil at each
// tick of pulse, which may be nil. A player who watches is connected.
func (g *Game) Watch(ctx context.Context, client Client, pulse <-chan time.Time) iter.Seq[*View] {
	return func(yield func(*View) bool) {
		g.locked(func() { g.connect(client.Token, 1) })
		defer g.locked(func() { g.connect(client.Token, -1) })
		view, changed := g.look(client.Token)
		for next := &view; yield(next); {
			select {
			case <-changed:
				var view View
				view, changed = g.look(client.Token)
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

func (g *Game) look(token string) (view View, changed <-chan struct{}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.attend(token)
	g.checkFlag()
	view = View{
		ID:          g.id,
		Version:     g.Version,
		Title:       g.Title,
		Players:     g.players(),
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
	}
	if g.Offer != nil {
		view.Offer = &OfferView{g.Offer.Kind, colorName(g.Offer.By)}
	}
	if side, err := g.sideOf(token); err == nil {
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
		view.CanAbort, view.CanClaim = g.checkAbort(side) == nil, g.checkClaim(side) == nil
	}
}

func (g *Game) players() map[string]Player {
	return map[string]Player{"black": g.player(board.Black), "white": g.player(board.White)}
}

func (g *Game) player(side board.Color) Player {
	switch seat := g.Seats[side]; {
	case g.seated() && seat.Key == "":
		return Player{Name: "Open seat", Open: true, Connected: new(false)}
	case g.seated():
		return Player{Name: cmp.Or(seat.Name, "Anonymous"), Connected: new(g.presence.there(side))}
	case g.level() != 0:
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
