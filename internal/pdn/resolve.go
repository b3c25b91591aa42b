package pdn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// nextMove returns the first move in tokens[from:end] outside brackets, or end.
func nextMove(tokens []token, from, end int) int {
	for i := from; i < end; i++ {
		switch tokens[i].kind {
		case moveToken:
			return i
		case openToken:
			i = max(i, int(tokens[i].closer))
		}
	}
	return end
}

// firstMove returns the main line's first move, or nil.
func firstMove(tokens []token) *token {
	if at := nextMove(tokens, 0, len(tokens)); at < len(tokens) {
		return &tokens[at]
	}
	return nil
}

// resolve finds the legal move that tokens[at] stands for, in a line that
// stops at end. A capture written hop by hop reaches to tokens[last].
func resolve(p board.Position, tokens []token, at, end int) (m board.Move, last int, err error) {
	m, last, err = joinHops(p, tokens, at, end)
	if err == nil {
		return m, last, nil
	}
	routes := rivalRoutes(err)
	if routes == nil {
		return m, last, explain(&tokens[at].route, err)
	}
	routes = slices.DeleteFunc(routes, func(route board.Move) bool { return !replays(p.Play(route), tokens, last+1, end) })
	switch len(routes) {
	case 0:
		return m, last, fmt.Errorf("%w, and the later moves fit none of these", err)
	case 1:
		return routes[0], last, nil
	}
	return m, last, err
}

// joinHops matches a written move, together with any that go on from its last
// square: the opponent cannot move from there, so they are the same capture.
func joinHops(p board.Position, tokens []token, at, end int) (m board.Move, last int, err error) {
	route := tokens[at].route
	m, err = route.find(p)
	for last = at; err != nil || m.IsCapture(); {
		next := nextMove(tokens, last+1, end)
		if next == end || tokens[next].route.first() != route.last() {
			break
		}
		route = route.joined(&tokens[next].route)
		longer, longerErr := route.find(p)
		if failure, ok := errors.AsType[*board.MoveError](longerErr); ok && !failure.Unfinished {
			break
		}
		m, last, err = longer, next, longerErr
	}
	return m, last, err
}

// rivalRoutes returns the captures that share the two ends that were written.
func rivalRoutes(err error) []board.Move {
	if failure, ok := errors.AsType[*board.MoveError](err); ok && !failure.Unfinished {
		return slices.Clone(failure.Candidates)
	}
	return nil
}

// replays reports whether the rest of a line is legal from p. It branches only
// at captures of two or more pieces, of which a game has few.
func replays(p board.Position, tokens []token, from, end int) bool {
	for at := nextMove(tokens, from, end); at < end; {
		m, last, err := joinHops(p, tokens, at, end)
		if err != nil {
			return slices.ContainsFunc(rivalRoutes(err), func(route board.Move) bool {
				return replays(p.Play(route), tokens, last+1, end)
			})
		}
		p, at = p.Play(m), nextMove(tokens, last+1, end)
	}
	return true
}

// explain names a square that is off the board, which says more than "illegal".
func explain(r *route, err error) error {
	switch highest := r.highest(); {
	case r.algebraic && highest == lightSquare:
		return errors.New("play is on the dark squares, such as a1 and c3")
	case highest > 32:
		return fmt.Errorf("square %d is outside 1-32; only a 10x10 board has more", highest)
	}
	return err
}
