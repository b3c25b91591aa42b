package club

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	defaultLevel = 3
	fullStrength = 8
	longestClock = 3 * time.Hour
	longestBonus = 3 * time.Minute
)

// The opponents of a [Setup].
const (
	opponentEngine = "engine"
	opponentHuman  = "human"  // at the same board
	opponentFriend = "friend" // at another board
)

// Setup describes a new game. The zero value is a casual game as Black against the engine.
type Setup struct {
	Opponent string `json:"opponent"`
	Color    string `json:"color,omitempty"` // the maker's: "black", "white" or "random"
	Name     string `json:"name,omitempty"`  // the maker's
	Level    int    `json:"level,omitempty"`
	Start    string `json:"start,omitempty"` // "usual" or "three-move"
	FEN      string `json:"fen,omitempty"`   // in place of Start
	Moves    string `json:"moves,omitempty"` // an opening, played from there
	// Playable refuses a game that is over before it begins. One against a friend always does.
	Playable bool `json:"playable,omitempty"`
	TimeControl
}

// TimeControl is each side's time and what a move adds to it. The zero value is no clock.
type TimeControl struct {
	ClockMS     int64 `json:"clock_ms"`
	IncrementMS int64 `json:"increment_ms"`
}

// state returns the game before its first version, and the side of its maker.
func (s Setup) state() (state, board.Color, error) {
	s.Opponent = cmp.Or(s.Opponent, opponentEngine)
	maker, sideErr := s.makersSide()
	seats, seatsErr := s.seats(maker)
	played, openingErr := s.opening()
	clock, clockErr := s.clock()
	if err := cmp.Or(sideErr, seatsErr, openingErr, clockErr); err != nil {
		return state{}, 0, err
	}
	if over := endingOnBoard(played); over != nil && (s.Playable || s.Opponent == opponentFriend) {
		return state{}, 0, fmt.Errorf("the game is already over in that position: %s", over.Text)
	}
	if start := played.PositionAt(0); start.Pieces(start.Turn().Other()) == 0 {
		return state{}, 0, fmt.Errorf("the game is already over in that position: %v has no pieces", start.Turn().Other())
	}
	// What is kept makes the same game again, for anyone.
	s.Name, s.Start, s.Moves, s.Playable = "", "", strings.Join(finding.MoveTexts(played.Moves()), " "), false
	if s.FEN != "" {
		s.FEN = played.PositionAt(0).String()
	}
	return state{
		Setup:      &s,
		Seats:      seats,
		FixedPlies: played.Plies(),
		Clock:      clock,
		played:     played,
	}, maker, nil
}

func (s Setup) seats(maker board.Color) (seats [2]seat, err error) {
	level := cmp.Or(s.Level, defaultLevel)
	if level < 1 || level > fullStrength {
		return seats, fmt.Errorf("level must be from 1 to %d, not %d", fullStrength, level)
	}
	switch s.Opponent {
	case opponentEngine:
		seats[maker.Other()] = seat{Name: Bots()[level-1].Name, Level: level}
	case opponentHuman, opponentFriend:
	default:
		return seats, fmt.Errorf("opponent must be engine, human or friend, not %q", excerpt.Of(s.Opponent))
	}
	seats[maker].Name, err = cleanName(s.Name)
	return seats, err
}

func (s Setup) makersSide() (board.Color, error) {
	switch s.Color {
	case "black", "":
		return board.Black, nil
	case "white":
		return board.White, nil
	case "random":
		return board.Color(rand.IntN(2)), nil
	}
	return 0, fmt.Errorf("color must be black, white or random, not %q", excerpt.Of(s.Color))
}

func (s Setup) opening() (*board.Game, error) {
	played, err := s.beginning()
	if err == nil && s.Moves != "" {
		err = pdn.PlayMoves(played, s.Moves)
	}
	return played, err
}

func (s Setup) beginning() (*board.Game, error) {
	switch {
	case s.FEN != "" && s.Start != "":
		return nil, errors.New("give start or fen, not both")
	case s.FEN != "":
		position, err := board.ParseFEN(s.FEN)
		return board.NewGame(position), err
	case s.Start == "usual" || s.Start == "":
		return board.NewGame(board.Start()), nil
	case s.Start == "three-move" && s.Moves != "":
		return nil, errors.New("give a three-move start or moves, not both")
	case s.Start == "three-move":
		deck := ballots.ThreeMove()
		return deck[rand.IntN(len(deck))].Game(), nil
	}
	return nil, fmt.Errorf("start must be usual or three-move, not %q", excerpt.Of(s.Start))
}

func (t TimeControl) clock() (*clock, error) {
	switch {
	case t.ClockMS < 0 || t.ClockMS > longestClock.Milliseconds():
		return nil, fmt.Errorf("clock_ms must be from 0 to %d, not %d", longestClock.Milliseconds(), t.ClockMS)
	case t.IncrementMS < 0 || t.IncrementMS > longestBonus.Milliseconds():
		return nil, fmt.Errorf("increment_ms must be from 0 to %d, not %d", longestBonus.Milliseconds(), t.IncrementMS)
	case t.ClockMS == 0 && t.IncrementMS != 0:
		return nil, errors.New("increment_ms needs clock_ms")
	case t.ClockMS == 0:
		return nil, nil
	}
	return &clock{Increment: millis(t.IncrementMS), Left: [2]millis{millis(t.ClockMS), millis(t.ClockMS)}}, nil
}
