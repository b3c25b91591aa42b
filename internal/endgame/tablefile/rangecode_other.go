//go:build !amd64 || purego

package tablefile

import "github.com/kelso-checkers/kelso/internal/endgame/index"

func (m *model) narrowDown(code []byte, masks *index.Masks, block *Outcomes) (_ []byte, low, width uint64) {
	return m.narrowDownPortable(code, masks, block)
}

func (m *model) follow(code codeReader, at uint64, masks *index.Masks, block *Outcomes) {
	m.followPortable(code, at, masks, block)
}
