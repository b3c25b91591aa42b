package pdn

import (
	"errors"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// Moves without tags say neither where they start nor where they end. They may
// be a game, the solution to the FEN above them, or a list of one opening a
// line. The rules decide which, and a warning says so when they cannot.

// lookAhead is the most lines that are looked at to decide.
const lookAhead = 16

var (
	errMayBeList = errors.New("the lines are read as one game, though each could be an opening; end each with * to part them")
	errMayBeGame = errors.New("the moves are played from the FEN above them, though they could begin a game; give a game a tag to part it")
	errFENWasOut = errors.New("the moves are played from the FEN above them, which was also read by itself")
)

// leadingMoves returns the moves that come before any word or note.
func leadingMoves(tokens []token) (moves []token) {
	moves = make([]token, 0, len(tokens))
	for _, t := range tokens {
		if t.kind == moveToken {
			moves = append(moves, t)
		} else if t.kind != numberToken && t.kind != markToken {
			break
		}
	}
	return moves
}

func playable(p board.Position, moves []token) bool {
	return len(moves) > 0 && replays(p, moves, 0, len(moves))
}

func isResult(t token) bool { return t.kind == resultToken }

// movesAhead is a line that begins with moves.
type movesAhead struct {
	moves  []token
	number string // before the first of them, or ""
}

// linesOfMoves returns the current line and those after it, while they begin
// with moves. It looks no further than a game's terminator.
func (c *cursor) linesOfMoves(most int) (lines []movesAhead) {
	text, spaced := c.rest, false
	for n := 0; n < 2*lookAhead; n++ {
		if kind := classify(text); kind == blankLine || kind == commentLine {
			spaced = true
		} else {
			tokens := lexLine(text)
			line := movesAhead{moves: leadingMoves(tokens)}
			if len(line.moves) > 0 {
				line.number = strings.TrimSpace(text[:line.moves[0].start])
			}
			if kind != gameLine || len(line.moves) == 0 || spaced && line.number == "1." || len(lines) > 0 && isSentence(text, tokens) {
				break
			}
			if lines, spaced = append(lines, line), false; len(lines) == most || endsGame(text, tokens) {
				break
			}
		}
		next, ok := c.peek(n)
		if text = next.Text; !ok {
			break
		}
	}
	return lines
}

// isSentence tells "9-13 is best." from an opening with its name.
func isSentence(text string, tokens []token) bool {
	return tokens[len(tokens)-1].kind == wordToken && strings.HasSuffix(strings.TrimRight(text, blanks), ".")
}

// endsGame reports whether a line may hold a terminator, even after a note.
func endsGame(text string, tokens []token) bool {
	// The tail begins with a whole word, or "10x1-1" could end in a result.
	tail := text[max(0, len(text)-32):]
	if len(tail) < len(text) {
		tail = strings.TrimLeftFunc(tail, func(r rune) bool { return r != ' ' && r != '}' && r != ')' })
	}
	return slices.ContainsFunc(tokens, isResult) || slices.ContainsFunc(lexLine(tail[strings.LastIndexAny(tail, "})")+1:]), isResult)
}

// isListed reports whether the current line is an opening by itself. If that
// is only possible, it returns a warning.
func (c *cursor) isListed(afterListed bool) (listed bool, doubt error) {
	lines := c.linesOfMoves(2)
	switch {
	case len(lines) < 2:
		return false, nil
	case afterListed:
		return playable(board.Start(), lines[1].moves) || !playable(board.Start(), slices.Concat(lines[0].moves, lines[1].moves)), nil
	case !playable(board.Start(), lines[1].moves[:1]):
		return false, nil
	}
	lines = c.linesOfMoves(lookAhead)
	var joined []token
	openings := 0
	for _, line := range lines {
		if joined = append(joined, line.moves...); playable(board.Start(), line.moves) {
			openings++
		}
	}
	switch {
	case 2*openings <= len(lines):
		return false, nil
	case lines[1].number == "1." || !playable(board.Start(), joined):
		return true, nil
	case openings == len(lines) && lines[1].number == "":
		return false, errMayBeList
	}
	return false, nil
}

// beginsSolution reports whether a line begins moves to be played from a FEN above it.
// They are, unless they begin a game and cannot begin there.
func beginsSolution(fen, line string) (solution bool, doubt error) {
	if line = strings.TrimLeft(line, fillers); classify(line) != gameLine || line[0] == '[' {
		return false, nil
	}
	tokens := lexLine(line)
	at := slices.IndexFunc(tokens, func(t token) bool { return t.kind == moveToken })
	if at < 0 || !playable(board.Start(), tokens[at:at+1]) {
		return true, nil
	}
	position, _, err := parseFEN(fen, &tokens[at])
	if err != nil || !playable(position, tokens[at:at+1]) {
		return false, nil
	}
	if position != board.Start() {
		doubt = errMayBeGame
	}
	return true, doubt
}

// solutionFollows looks below a FEN line for its moves. Unless patient, it does
// not wait for them: whoever writes to a pipe may be waiting for an answer.
func (c *cursor) solutionFollows(fen string, patient bool) (follows bool, doubt error) {
	for n := 0; n < lookAhead && (patient || c.ready(n)); n++ {
		line, ok := c.peek(n)
		if !ok || beginsWithFEN(line.Text) {
			break
		}
		if kind := classify(line.Text); kind == fenLine || kind == gameLine {
			return beginsSolution(fen, line.Text)
		}
	}
	return false, nil
}

// fenLineFollows reports whether a FEN line comes before any more moves.
func (c *cursor) fenLineFollows() bool {
	for n := range lookAhead {
		line, ok := c.peek(n)
		if kind := classify(line.Text); !ok || kind == fenLine || kind == gameLine {
			return kind == fenLine
		}
	}
	return false
}
