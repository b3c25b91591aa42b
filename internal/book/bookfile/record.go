package bookfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// The records of a position and of a move are the same in both versions.
const entryBytes, moveBytes = 19, 12

var errOutOfOrder = errors.New("it is out of order")

func appendSquares(data []byte, p board.Position) []byte {
	data = order.AppendUint32(data, p.Pieces(board.Black))
	data = order.AppendUint32(data, p.Pieces(board.White))
	return order.AppendUint32(data, p.Kings())
}

func (e *Entry) appendTo(data []byte) []byte {
	data = order.AppendUint32(appendSquares(data, e.Position), e.Nodes)
	data = append(data, byte(e.Position.Turn()), e.Ply, byte(len(e.Moves)))
	for _, m := range e.Moves {
		data = append(data, byte(m.Move.From()), byte(m.Move.To()))
		data = order.AppendUint32(data, m.Move.Captured())
		data = order.AppendUint16(data, uint16(m.Score))
		data = order.AppendUint16(data, uint16(m.Value))
		data = append(data, m.Lag, byte(m.Basis))
	}
	return data
}

func parseEntries(data []byte) (entries []Entry, err error) {
	for len(data) > 0 {
		entry, err := parseEntry(data)
		count := len(entries)
		if err == nil && count > 0 && Compare(entries[count-1].Position, entry.Position) >= 0 {
			err = errOutOfOrder
		}
		if err != nil {
			return nil, fmt.Errorf("position %d: %w", count+1, err)
		}
		entries = append(entries, entry)
		data = data[entryBytes+moveBytes*len(entry.Moves):]
	}
	return entries, nil
}

func parsePosition(squares []byte, turn byte) (board.Position, error) {
	if board.Color(turn) > board.White {
		return board.Position{}, errors.New("it lacks a side to move")
	}
	return board.NewPosition(order.Uint32(squares), order.Uint32(squares[4:]), order.Uint32(squares[8:]), board.Color(turn))
}

func parseEntry(data []byte) (Entry, error) {
	if len(data) < entryBytes || len(data) < entryBytes+moveBytes*int(data[18]) {
		return Entry{}, errCutShort
	}
	ply, count := data[17], data[18]
	if count == 0 {
		return Entry{}, errors.New("it lacks any move")
	}
	position, err := parsePosition(data, data[16])
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{Position: position, Ply: ply, Nodes: order.Uint32(data[12:]), Moves: make([]Move, count)}
	var room [16]board.Move
	legal := position.AppendMoves(room[:0])
	for i := range entry.Moves {
		if entry.Moves[i], err = parseMove(data[entryBytes+moveBytes*i:], legal); err != nil {
			return Entry{}, err
		}
		if i > 0 && entry.Moves[i].Value > entry.Moves[i-1].Value {
			return Entry{}, errors.New("its moves are out of order")
		}
	}
	return entry, nil
}

func parseMove(data []byte, legal []board.Move) (Move, error) {
	from, to, captured := board.Square(data[0]), board.Square(data[1]), order.Uint32(data[2:])
	place := slices.IndexFunc(legal, func(m board.Move) bool { return m.From() == from && m.To() == to && m.Captured() == captured })
	if place < 0 {
		return Move{}, fmt.Errorf("its move from %d to %d is illegal", from, to)
	}
	m := Move{Move: legal[place], Score: int16(order.Uint16(data[6:])), Value: int16(order.Uint16(data[8:])), Lag: data[10], Basis: Basis(data[11])}
	if min(m.Score, m.Value) < -Decided || max(m.Score, m.Value) > Decided || m.Basis&^allBases != 0 {
		return Move{}, fmt.Errorf("its move %v has a score or a flag out of range", m.Move)
	}
	return m, nil
}
