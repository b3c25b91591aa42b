package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

// seat is one worker's process of one engine.
type seat struct {
	program client.Program
	player  *client.Player // nil until it is started, and again after a fault
	log     client.Logger
	bank    bank
}

func (s *seat) start(ctx context.Context, timeout time.Duration) (err error) {
	if s.player != nil {
		return nil
	}
	if s.player, err = client.Start(ctx, s.program, timeout, s.log); err != nil {
		return fmt.Errorf("cannot start %s: %w", s.program.Name, err)
	}
	return nil
}

func (s *seat) close() {
	if s.player != nil {
		s.player.Close()
		s.player = nil
	}
}

// referee conducts one game.
type referee struct {
	config *Config
	prober *endgame.Prober // nil without table adjudication
	seats  [2]*seat        // by colour
	clocks [2]clock
	playedGame
}

// playGame fails only when interrupted, or when an engine cannot be started:
// forfeiting all its games would fill the record with nonsense.
func playGame(ctx context.Context, config *Config, f fixture, seats []*seat, prober *endgame.Prober) (playedGame, error) {
	r := referee{config: config, prober: prober, playedGame: playedGame{Result: record.Result{Number: f.number}, fixture: f, game: f.opening.Game()}}
	for side, engine := range f.engines {
		seat := seats[engine]
		r.seats[side], r.Names[side], r.clocks[side] = seat, seat.program.Name, newClock(seat.program.Limit.Clock)
		if err := seat.start(ctx, config.Timeout); err != nil {
			return playedGame{}, err
		}
	}
	side, err := r.playOut(ctx)
	if fault, ok := errors.AsType[*client.Fault](err); ok {
		r.seats[side].close()
		r.end(side, board.Loss, fault.Kind)
		r.Detail, err = fault.Detail, nil
	}
	r.Plies = r.game.Plies()
	return r.playedGame, err
}

// playOut returns any error with the side that caused it.
func (r *referee) playOut(ctx context.Context) (board.Color, error) {
	for side, seat := range r.seats {
		if err := seat.player.NewGame(ctx); err != nil {
			return board.Color(side), err
		}
	}
	for {
		mover := r.game.Position().Turn()
		if value, ending := r.judge(ctx); value != board.Unknown {
			r.end(mover, value, ending)
			return mover, nil
		}
		if err := r.playMove(ctx, mover); err != nil {
			return mover, err
		}
	}
}

func (r *referee) end(side board.Color, value board.Value, ending record.Ending) {
	r.Outcome, r.Ending = record.SeenBy(side, value), ending
}

// judge returns the mover's result if the game is over.
func (r *referee) judge(ctx context.Context) (board.Value, record.Ending) {
	switch r.game.Status() {
	case board.NoMoves:
		return board.Loss, record.NoMoves
	case board.Repetition:
		return board.Draw, record.Repetition
	case board.FortyMoves:
		return board.Draw, record.FortyMoves
	}
	if value := r.tableResult(ctx); value != board.Unknown {
		return value, record.Tables
	}
	return r.config.Adjudication.judge(r.game, r.replies)
}

func (r *referee) tableResult(ctx context.Context) board.Value {
	if r.prober == nil {
		return board.Unknown
	}
	// A win that could not be claimed even with no history is played out, which spares the search for its length.
	position := r.game.Position()
	if claim.AfterRestart(r.prober.Probe(position), position.Count()) == board.Unknown {
		return board.Unknown
	}
	return claim.Result(ctx, r.prober, r.game)
}

func (r *referee) playMove(ctx context.Context, mover board.Color) error {
	seat, clock, request := r.seats[mover], &r.clocks[mover], r.request(mover)
	limit := seat.program.Limit
	reply, err := seat.player.Move(ctx, request)
	fault, _ := errors.AsType[*client.Fault](err)
	if late := err == nil && reply.Elapsed > request.Patience; limit.HasClock() && (late || fault != nil && fault.Kind == record.Hang) {
		return &client.Fault{Kind: record.TimeLoss, Detail: fmt.Sprintf("no move in the %v left", clock.Remaining.Round(time.Microsecond))}
	}
	if err != nil {
		return err
	}
	clock.punch(reply.Elapsed)
	seat.bank.settle(limit.MoveTime, reply.Elapsed)
	// Rounded as the record rounds it, so that a report gives the same figures.
	r.Effort[mover].Add(record.Effort{Moves: 1, Time: reply.Elapsed.Round(time.Microsecond), Nodes: reply.Nodes})
	r.replies = append(r.replies, reply)
	return r.game.Play(reply.Move)
}

func (r *referee) request(mover board.Color) client.Request {
	seat := r.seats[mover]
	limit := seat.program.Limit
	request := client.Request{Game: r.game, Nodes: limit.Nodes, Depth: limit.Depth, Patience: r.config.Timeout}
	switch {
	case limit.HasClock():
		own := r.clocks[mover].Clock
		request.Clocks = &[2]client.Clock{own, own} // an opponent with no clock is shown the mover's
		if other := mover.Other(); r.seats[other].program.Limit.HasClock() {
			request.Clocks[other] = r.clocks[other].Clock
		}
		request.Patience = own.Remaining + r.config.TimeMargin
	case limit.MoveTime > 0:
		request.MoveTime = seat.bank.allowance(limit.MoveTime)
		request.Patience += request.MoveTime
	}
	return request
}
