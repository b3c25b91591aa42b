// Package embedded holds the endgame tables that are part of the binary.
package embedded

import "github.com/kelso-checkers/kelso/internal/endgame/tablefile"

// This builds the tables that are missing or damaged.
//go:generate go run ../../../cmd/kelso endgame build --pieces 5 --no-embedded --dir tables

// Pieces is the most pieces that the embedded tables cover.
const Pieces = 5

// Folder returns the embedded tables.
func Folder() tablefile.Folder {
	return tablefile.Folder{Files: files(), Name: "(embedded)"}
}
