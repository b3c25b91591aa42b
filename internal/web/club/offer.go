package club

import (
	"errors"
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// The kinds of offer. Each is also the name of its route.
const (
	offerDraw     = "draw"
	offerTakeBack = "take-back"
	offerRematch  = "rematch"
)

// offer is what one person proposes to the other. One stands at a time.
type offer struct {
	Kind    string      `json:"kind"`
	By      board.Color `json:"by"`
	Version int         `json:"version"` // in which it was made
}

func (o *offer) is(kind string, by board.Color) bool { return o != nil && o.Kind == kind && o.By == by }

func (o *offer) view() *OfferView {
	if o == nil {
		return nil
	}
	return &OfferView{o.Kind, colorName(o.By)}
}

// checkOffer returns why a side may not make an offer now, or nil.
func (s *state) checkOffer(kind string, side board.Color) (err error) {
	if slices.ContainsFunc(s.Declined, func(o offer) bool { return o.is(kind, side) }) {
		return errors.New("that was declined: you can ask again after the next move")
	}
	switch {
	case kind == offerDraw:
		return s.checkInPlay()
	case kind == offerTakeBack:
		_, err = s.takeBackTarget(side)
		return err
	case s.Ending == nil:
		return errors.New("a rematch can be offered only when the game is over")
	case s.Seats[side.Other()].Key == "":
		return errors.New("no one took the other seat")
	case s.Seats[board.Black].Removed || s.Seats[board.White].Removed:
		return errors.New("a player has removed this game")
	case s.Rematch != "":
		return errors.New("the rematch has begun")
	}
	return nil
}

// propose makes an offer, or accepts the other side's offer of the same kind. It needs the lock held.
func (g *Game) propose(kind string, side board.Color, seen int) error {
	switch {
	case g.Offer.is(kind, side):
		return nil
	case seen < g.OfferEnded:
		return ErrStale // it may be the answer to an offer that is gone
	case g.Offer.is(kind, side.Other()):
		// Two requests for a take-back that cross ask for different things.
		if kind == offerTakeBack && seen < g.Offer.Version {
			return ErrStale
		}
		return g.accept()
	}
	if err := g.checkOffer(kind, side); err != nil {
		return err
	}
	return g.change(func() error {
		g.Offer = &offer{kind, side, g.Version}
		return nil
	})
}

func (g *Game) accept() error {
	switch g.Offer.Kind {
	case offerDraw:
		return g.end(agreement())
	case offerTakeBack:
		return g.change(func() error { return g.takeBack(g.Offer.By, g.now()) })
	}
	return g.beginRematch()
}

// beginRematch stores the same game afresh, with the seats exchanged. Each
// keeps its token, so no secret has to reach the player who made the offer.
func (g *Game) beginRematch() error {
	s, _, err := g.Setup.state()
	if err != nil {
		return err
	}
	s.Seats = [2]seat{g.Seats[board.White], g.Seats[board.Black]}
	next := g.club.newGame(newID(), s)
	defer next.retire() // the first request brings it back
	next.open()
	record, err := next.encode(next.id)
	if err != nil {
		return err
	}
	err = g.change(func() error {
		g.Rematch, g.Offer = next.id, nil
		return nil
	}, append(next.listings(), record)...)
	if err == nil {
		g.club.lobby.dismiss(g.Seats[board.Black].Owner, g.Seats[board.White].Owner)
	}
	return err
}

// OfferRematch offers the other person the same game with colours exchanged, or accepts such an offer.
func (g *Game) OfferRematch(c Command) error {
	return g.command(c, func(side board.Color) error {
		if !g.seated() {
			return errors.New("a rematch is only between people at two boards: start a game with the same setup")
		}
		if c.Token == "" {
			g.Seats[side].Owner = c.Owner // a seat that was taken in from 0.2.0 has none
		}
		return g.propose(offerRematch, side, c.Version)
	})
}

// Decline refuses the other person's offer, or withdraws one's own.
func (g *Game) Decline(c Command) error {
	return g.command(c, func(side board.Color) error {
		if g.Offer == nil {
			return errors.New("no offer stands")
		}
		if c.Version < g.Offer.Version {
			return ErrStale
		}
		return g.change(func() error {
			if g.Offer.By != side && g.Offer.Kind != offerRematch {
				g.Declined = append(slices.Clip(g.Declined), *g.Offer)
			}
			g.Offer = nil
			return nil
		})
	})
}
