package pdn

// takePlainMoves takes the moves and numbers ahead that are written in the
// standard way, each followed by a space or the line's end. It gives the tokens
// that step would, only faster, and leaves anything else to step.
func (s *scanner) takePlainMoves() {
	text, offset := s.rest, s.offset()
	at := 0
	for at+1 < len(text) && text[at] == ' ' && len(s.tokens) < cap(s.tokens) && len(s.tokens) < maxTokens {
		t := &s.tokens[:len(s.tokens)+1][len(s.tokens)]
		*t = token{line: int32(s.line), start: offset + int32(at+1)}
		end := lexPlain(text, at+1, t)
		if end < 0 || end < len(text) && text[end] != ' ' {
			break
		}
		if at, t.end = end, offset+int32(end); t.kind == moveToken {
			s.moves++
		}
		s.tokens = s.tokens[:len(s.tokens)+1]
	}
	s.rest = text[at:]
}

// lexPlain reads "12." or "9x18x25" into t, and returns where it ends, or -1.
func lexPlain(text string, at int, t *token) int {
	for at < len(text) && isDigit(text[at]) {
		number := text[at] - '0'
		if at++; at < len(text) && isDigit(text[at]) {
			number, at = 10*number+text[at]-'0', at+1
		}
		t.route.add(number)
		switch {
		case at < len(text) && (text[at] == '-' || text[at] == 'x'):
			at++
		case at < len(text) && text[at] == '.' && t.route.length == 1:
			t.kind = numberToken
			return at + 1
		case t.route.length == 1 || t.route.isScore():
			return -1
		default:
			return at
		}
	}
	return -1
}
