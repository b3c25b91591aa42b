package club

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	defaultLevel = 3
	fullStrength = 8
	longestClock = 3 * time.Hour
	longestBonus = 3 * time.Minute
)

// Setup describes a new game. The zero value is a casual game as Black against the engine.
type Setup struct {
	Opponent string `json:"opponent"` // "engine" or "human"
	Color    string `json:"color"`    // the person's against the engine: "black", "white" or "random"
	Level    int    `json:"level"`
	Start    string `json:"start"` // "usual" or "three-move"
	FEN      string `json:"fen"`   // in place of Start
	// ClockMS is each side's time in milliseconds, or 0 for a casual game.
	ClockMS     int64 `json:"clock_ms"`
	IncrementMS int64 `json:"increment_ms"`
}

func (s Setup) game() (*Game, error) {
	players, playersErr := s.players()
	played, openingErr := s.opening()
	clock, clockErr := s.clock()
	if err := cmp.Or(playersErr, openingErr, clockErr); err != nil {
		return nil, err
	}
	return &Game{
		players:    players,
		played:     played,
		record:     newRecord(played, players, clock),
		clock:      clock,
		fixedPlies: played.Plies(),
	}, nil
}

func (s Setup) players() ([2]Player, error) {
	var players [2]Player
	human, err := s.humanSide()
	if err != nil {
		return players, err
	}
	level := cmp.Or(s.Level, defaultLevel)
	if level < 1 || level > fullStrength {
		return players, fmt.Errorf("level must be from 1 to %d, not %d", fullStrength, level)
	}
	switch s.Opponent {
	case "engine", "":
		players[human].Name = "You"
		players[human.Other()] = Player{Name: fmt.Sprintf("Kelso, level %d", level), Level: level}
	case "human":
		players[board.Black].Name, players[board.White].Name = board.Black.String(), board.White.String()
	default:
		return players, fmt.Errorf("opponent must be engine or human, not %q", excerpt.Of(s.Opponent))
	}
	return players, nil
}

func (s Setup) humanSide() (board.Color, error) {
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
	switch {
	case s.FEN != "" && s.Start != "":
		return nil, errors.New("give start or fen, not both")
	case s.FEN != "":
		position, err := board.ParseFEN(s.FEN)
		return board.NewGame(position), err
	case s.Start == "usual" || s.Start == "":
		return board.NewGame(board.Start()), nil
	case s.Start == "three-move":
		deck := ballots.ThreeMove()
		return deck[rand.IntN(len(deck))].Game(), nil
	}
	return nil, fmt.Errorf("start must be usual or three-move, not %q", excerpt.Of(s.Start))
}

func (s Setup) clock() (*clock, error) {
	switch {
	case s.ClockMS < 0 || s.ClockMS > longestClock.Milliseconds():
		return nil, fmt.Errorf("clock_ms must be from 0 to %d, not %d", longestClock.Milliseconds(), s.ClockMS)
	case s.IncrementMS < 0 || s.IncrementMS > longestBonus.Milliseconds():
		return nil, fmt.Errorf("increment_ms must be from 0 to %d, not %d", longestBonus.Milliseconds(), s.IncrementMS)
	case s.ClockMS == 0 && s.IncrementMS != 0:
		return nil, errors.New("increment_ms needs clock_ms")
	case s.ClockMS == 0:
		return nil, nil
	}
	return newClock(time.Duration(s.ClockMS)*time.Millisecond, time.Duration(s.IncrementMS)*time.Millisecond), nil
}
