package club

import (
	"context"
	"iter"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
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
	Reviewed    bool             `json:"reviewed"`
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

// View returns the game as it stands.
func (g *Game) View() View {
	view, _ := g.look()
	return view
}

// Watch yields the game now and after each change, until ctx ends or the club
// closes. Changes in quick succession may come as one. A watched game is never dropped.
func (g *Game) Watch(ctx context.Context) iter.Seq[View] {
	return func(yield func(View) bool) {
		g.addWatchers(1)
		defer g.addWatchers(-1)
		for ctx.Err() == nil && g.life.Err() == nil {
			view, changed := g.look()
			if !yield(view) {
				return
			}
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}
}

func (g *Game) addWatchers(n int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.watchers += n
	g.lastUsed = time.Now()
}

func (g *Game) worth() worth {
	g.mu.Lock()
	defer g.mu.Unlock()
	return worth{watched: g.watchers > 0, played: g.personMoved, lastUsed: g.lastUsed}
}

func (g *Game) look() (view View, changed <-chan struct{}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checkFlag()
	_, takeBackErr := g.takeBackTarget()
	return View{
		ID:          g.id,
		Version:     g.version,
		Title:       g.title,
		Players:     map[string]Player{"black": g.players[board.Black], "white": g.players[board.White]},
		Positions:   g.positionViews(),
		Turn:        colorName(g.turn()),
		Routes:      g.routes(),
		MustCapture: g.played.Position().HasCapture(),
		CanTakeBack: takeBackErr == nil,
		QuietPlies:  g.played.QuietPlies(),
		QuietLimit:  board.QuietLimit,
		Clock:       g.clock.view(),
		Ending:      g.ending,
		CanReview:   g.played.Plies() > 0 && (g.ending != nil || g.loaded),
		Reviewed:    g.review != nil,
	}, g.present.Done()
}

func (g *Game) positionViews() []PositionView {
	comment := func(notes []pdn.Note) string { return strings.TrimSpace(strings.Join(pdn.Comments(notes), " ")) }
	views := []PositionView{{FEN: g.played.PositionAt(0).String(), Comment: comment(g.record.Main.Notes)}}
	for i, ply := range g.record.Main.Plies {
		views = append(views, PositionView{g.played.PositionAt(i + 1).String(), ply.Move.String(), comment(ply.Notes)})
	}
	return views
}

func (g *Game) routes() [][]board.Square {
	routes := [][]board.Square{}
	if g.checkPersonToMove() == nil {
		for _, move := range g.played.Position().Moves() {
			routes = append(routes, move.Routes()...)
		}
	}
	return routes
}

func (c *clock) view() *ClockView {
	if c == nil {
		return nil
	}
	view := &ClockView{BlackMS: c.remaining(board.Black).Milliseconds(), WhiteMS: c.remaining(board.White).Milliseconds()}
	if c.running() {
		view.Running = colorName(c.turn)
	}
	return view
}
