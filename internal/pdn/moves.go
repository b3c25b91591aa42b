package pdn

import (
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// PlayMoves plays moves written in any form that a game's may take, such as
// "11-15 23-19" or "1. 11-15, 23-19". Unlike a file, the text may hold no prose.
func PlayMoves(game *board.Game, text string) error {
	tokens, err := lexMoves(strings.Join(strings.Fields(text), " "))
	for at := 0; at < len(tokens) && err == nil; at++ {
		var m board.Move
		if m, at, err = resolve(game.Position(), tokens, at, len(tokens)); err == nil {
			err = game.Play(m)
		}
	}
	return err
}

func lexMoves(text string) (tokens []token, err error) {
	for text = strings.TrimLeft(text, fillers); text != ""; text = strings.TrimLeft(text, fillers) {
		var route route
		kind, n := lex(text, &route)
		switch {
		case kind == moveToken:
			tokens = append(tokens, token{kind: kind, route: route})
		case kind == numberToken && digits(text) < n && !hasMoveShape(text[:n]), kind == markToken, kind == glyphToken, kind == resultToken:
		default:
			return nil, fmt.Errorf("%q is not a move: write squares as in 11-15 or 9x18x25", excerpt.Of(text[:n]))
		}
		text = text[n:]
	}
	return tokens, nil
}
