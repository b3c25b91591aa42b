// Package train makes the evaluation network: it plays games with the embedded
// network, and fits the next one to their scores and results.
package train

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/core/network"
)

// sample is one position with its labels, all from the mover's side.
type sample struct {
	// The position is stored with Black to move, flipped if need be.
	black, white, kings uint32
	score               int16
	// sequel is the share of the point that the rest of the game promised, out of wholePoint.
	sequel uint16
}

const wholePoint = math.MaxUint16

// newSample labels a position with its score alone.
func newSample(p board.Position, score int) sample {
	if p.Turn() == board.White {
		p = p.Flip()
	}
	return sample{p.Pieces(board.Black), p.Pieces(board.White), p.Kings(), int16(score), uint16(wholePoint * expectation(float32(score)))}
}

// points returns the share of the point that a result brings.
func points(result board.Value) float32 { return float32(result-board.Loss) / 2 }

func (s sample) phase() int { return network.PhaseOf(bitboard.Count(s.black | s.white)) }

func (s sample) position() (board.Position, error) {
	return board.NewPosition(s.black, s.white, s.kings, board.Black)
}

// A chunk file is samples of sampleBytes each, then a CRC-32 of them all.
const (
	chunkSuffix = ".samples"
	sampleBytes = 16
)

func encodeChunk(samples []sample) []byte {
	data := make([]byte, 0, len(samples)*sampleBytes+crc32.Size)
	for _, s := range samples {
		data = binary.LittleEndian.AppendUint32(data, s.black)
		data = binary.LittleEndian.AppendUint32(data, s.white)
		data = binary.LittleEndian.AppendUint32(data, s.kings)
		data = binary.LittleEndian.AppendUint16(data, uint16(s.score))
		data = binary.LittleEndian.AppendUint16(data, s.sequel)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func appendChunk(samples []sample, path string) ([]sample, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	end := len(data) - crc32.Size
	if end < 0 || end%sampleBytes != 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("%s is damaged: delete it, and self-play will make it again", path)
	}
	for offset := 0; offset < end; offset += sampleBytes {
		fields := data[offset:]
		s := sample{
			black: binary.LittleEndian.Uint32(fields), white: binary.LittleEndian.Uint32(fields[4:]),
			kings: binary.LittleEndian.Uint32(fields[8:]), score: int16(binary.LittleEndian.Uint16(fields[12:])),
			sequel: binary.LittleEndian.Uint16(fields[14:]),
		}
		if _, err := s.position(); err != nil {
			return nil, fmt.Errorf("%s, sample %d: %w", path, offset/sampleBytes+1, err)
		}
		samples = append(samples, s)
	}
	return samples, nil
}

// loadSamples reads every chunk in the given folders, in order of name.
func loadSamples(dirs []string) ([]sample, error) {
	var samples []sample
	for _, dir := range dirs {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := len(samples)
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) != chunkSuffix {
				continue
			}
			if samples, err = appendChunk(samples, filepath.Join(dir, entry.Name())); err != nil {
				return nil, err
			}
		}
		if len(samples) == before {
			return nil, fmt.Errorf("%s holds no %s files from self-play", dir, chunkSuffix)
		}
	}
	return samples, nil
}
