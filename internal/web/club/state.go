package club

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// state is all that the store keeps of a game. Its JSON is part of the store's format.
type state struct {
	Version int `json:"version"`
	// BoardVersion is the version of the last move, take-back or ending. An
	// offer raises only Version, so that it cannot spoil a move on its way.
	BoardVersion int       `json:"board_version"`
	Created      time.Time `json:"created"`
	Setup        *Setup    `json:"setup,omitempty"` // nil for a loaded record
	Title        string    `json:"title,omitempty"`
	Seats        [2]seat   `json:"seats"`
	FixedPlies   int       `json:"fixed_plies,omitempty"` // the given opening, which cannot be taken back
	MoveDue      millis    `json:"move_due_ms,omitempty"` // the uptime at which a move has been awaited for too long, if no clock runs
	Clock        *clock    `json:"clock,omitempty"`
	Ending       *Ending   `json:"ending,omitempty"`
	Offer        *offer    `json:"offer,omitempty"`
	OfferEnded   int       `json:"offer_ended,omitempty"` // the version in which an offer last ceased to stand
	Declined     []offer   `json:"declined,omitempty"`    // since the last move
	Rematch      string    `json:"rematch,omitempty"`     // the ID of the next game

	played    *board.Game
	positions []PositionView // of played; views share it, so it is never written in place
	loaded    *pdn.Game      // the same moves with a record's tags and notes, or nil
}

// clone returns a copy that one change to s leaves as it is.
func (s *state) clone() state {
	c := *s
	c.played = s.played.Clone()
	if s.Clock != nil {
		c.Clock = new(*s.Clock)
	}
	if s.loaded != nil {
		c.loaded = new(*s.loaded)
	}
	return c
}

func (s *state) turn() board.Color { return s.played.Position().Turn() }

// seated reports whether the game is between people who each hold a token.
func (s *state) seated() bool { return s.Setup != nil && s.Setup.Opponent == opponentFriend }

func (s *state) live() bool { return s.seated() && s.Ending == nil }

// waiting reports whether a seat is still to be taken.
func (s *state) waiting() bool {
	return s.live() && (s.Seats[board.Black].Key == "" || s.Seats[board.White].Key == "")
}

func (s *state) bothHaveMoved() bool { return s.played.Plies() >= s.FixedPlies+2 }

// level returns the level of the game's bot, or 0.
func (s *state) level() int { return max(s.Seats[board.Black].Level, s.Seats[board.White].Level) }

// checkAllowance refuses to set the one bot to work whose time counts.
func (s *state) checkAllowance(client Client) error {
	if s.level() == fullStrength {
		return client.checkAllowance()
	}
	return nil
}

func (s *state) checkNotOver() error {
	if s.Ending != nil {
		return fmt.Errorf("the game is over: %s", s.Ending.Text)
	}
	return nil
}

func (s *state) checkInPlay() error {
	if s.waiting() {
		return errors.New("the other seat is not taken yet")
	}
	return s.checkNotOver()
}

func (s *state) checkPersonToMove() error {
	if s.Ending == nil && s.Seats[s.turn()].isBot() {
		return errors.New("it is the engine's turn")
	}
	return s.checkInPlay()
}

// takeBackTarget returns the last ply at which a person was to move: between people, the one who asks.
func (s *state) takeBackTarget(asker board.Color) (ply int, err error) {
	if s.Ending != nil && (s.seated() || !s.Ending.onBoard()) {
		return 0, s.checkNotOver()
	}
	for ply := s.played.Plies() - 1; ply >= s.FixedPlies; ply-- {
		if mover := s.played.PositionAt(ply).Turn(); !s.Seats[mover].isBot() && (!s.seated() || mover == asker) {
			return ply, nil
		}
	}
	return 0, errors.New("there is no move to take back")
}

func (s *state) takeBack(asker board.Color, now millis) error {
	target, err := s.takeBackTarget(asker)
	if err != nil {
		return err
	}
	for s.played.Plies() > target {
		s.played.Undo()
		s.Clock.rewind(s.turn())
	}
	s.positions = slices.Clip(s.positions[:target+1])
	if s.loaded != nil {
		s.loaded.Main.Plies = slices.Clip(s.loaded.Main.Plies[:target])
	}
	s.advance(nil, now)
	return nil
}

func (s *state) play(move board.Move, now millis) error {
	mover, standing := s.turn(), s.Offer
	if err := s.played.Play(move); err != nil {
		return err
	}
	s.positions = append(s.positions, PositionView{FEN: s.played.Position().String(), Move: move.String()})
	if s.loaded != nil {
		s.loaded.Main.Plies = append(s.loaded.Main.Plies, pdn.Ply{Move: move})
	}
	s.Clock.press(mover, now)
	s.advance(nil, now)
	// One offers a draw and then moves. The other's move declines it.
	if s.Ending == nil && standing.is(offerDraw, mover) {
		s.Offer = standing
	}
	return nil
}

// advance ends the game, as told or as the rules require, or else begins the next turn.
func (s *state) advance(ending *Ending, now millis) {
	s.BoardVersion, s.Offer, s.Declined = s.Version, nil, nil
	s.Clock.stop(now)
	if s.Ending = ending; ending == nil {
		s.Ending = endingOnBoard(s.played)
	}
	if s.Ending == nil {
		s.MoveDue = now + millisOf(patience)
		s.Clock.start(s.turn(), now)
	}
}

func (s *state) listPositions() {
	s.positions = []PositionView{{FEN: s.played.PositionAt(0).String()}}
	for i, move := range s.played.Moves() {
		s.positions = append(s.positions, PositionView{FEN: s.played.PositionAt(i + 1).String(), Move: move.String()})
	}
	if s.loaded == nil {
		return
	}
	comment := func(notes []pdn.Note) string { return strings.TrimSpace(strings.Join(pdn.Comments(notes), " ")) }
	s.positions[0].Comment = comment(s.loaded.Main.Notes)
	for i, ply := range s.loaded.Main.Plies {
		s.positions[i+1].Comment = comment(ply.Notes)
	}
}
