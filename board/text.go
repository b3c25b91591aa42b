package board

// MarshalText returns the FEN, so that a Position is a string in JSON.
func (p Position) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a FEN as [ParseFEN] does. After an error p is unchanged.
func (p *Position) UnmarshalText(fen []byte) error {
	parsed, err := ParseFEN(string(fen))
	if err == nil {
		*p = parsed
	}
	return err
}

// MarshalText returns the move as [Move.String] does, so that it is a string in
// JSON. Reading one back takes its position: see [Position.ParseMove].
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }
