package study

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// The limits of a collection.
const (
	maxFileBytes   = 32 << 20
	maxHeldBytes   = shelfBytes - 1<<20
	maxGames       = 100_000
	maxListedRunes = 200 // of each text in a listing
)

// gameFile is a collection, read once so that each step on the board can search it. It never changes.
type gameFile struct {
	id      string
	entries []entry
	moves   []board.Move // each that is played in it, once
	bytes   int          // about the memory that it takes
}

// listing names one record of a collection.
type listing struct {
	Number int `json:"number"`
	tree.Heading
	// Fault is why the record cannot be opened, or only in part, or what is doubtful in it.
	Fault      string `json:"fault,omitempty"`
	Unreadable bool   `json:"unreadable,omitempty"`
}

// entry is a record, in a fraction of the memory that its [pdn.Game] takes.
type entry struct {
	listing
	words  string // of its number and heading, as a search spells them
	text   string
	start  board.Position
	moves  []uint16 // places in the file's moves; the board allows fewer than that holds
	result pdn.Result
}

// fileID lets only someone who has a file name it.
func fileID(content []byte, encoding textfile.Encoding) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16]) + encoding.String()
}

// readGameFile refuses a file only if nothing in it can be opened.
func readGameFile(ctx context.Context, content []byte, encoding textfile.Encoding) (*gameFile, error) {
	file, readable := &gameFile{id: fileID(content, encoding)}, false
	var firstFault error
	numbers := map[board.Move]uint16{}
	reader := pdn.NewEncodedReader(bytes.NewReader(content), "", encoding)
	for game, refusal := range reader.All() {
		if len(file.entries) == maxGames {
			return nil, reply.TooLarge(fmt.Sprint(maxGames, " games"))
		}
		e, plies := newEntry(game, refusal)
		e.moves = file.number(plies, numbers)
		e.Number = len(file.entries) + 1
		e.words = strings.Join(collection.NewPhrase(fmt.Sprint(e.Number, " ", e.Title, " ", e.About)), " ")
		e.Title, e.About, e.Fault = listed(e.Title), listed(e.About), listed(e.Fault)
		file.entries = append(file.entries, e)
		if file.bytes += e.size(); file.bytes > maxHeldBytes {
			return nil, reply.TooLarge(fmt.Sprint(maxHeldBytes>>20, " MiB in memory"))
		}
		if ctx.Err() != nil {
			return nil, reply.WithStatus(http.StatusServiceUnavailable, ctx.Err())
		}
		if readable = readable || !e.Unreadable; firstFault == nil && refusal != nil {
			firstFault = refusal
		}
	}
	switch {
	case readable:
		file.entries[len(file.entries)-1].text += pdn.Remarks(reader.Trailer()...)
		return file, nil
	case firstFault != nil:
		return nil, firstFault
	}
	return nil, errNothingToLoad
}

func newEntry(game *pdn.Game, refusal *pdn.Error) (e entry, plies []pdn.Ply) {
	switch {
	case refusal == nil && len(game.Warnings) > 0:
		e.Fault = game.Warnings[0].Err.Error()
	case refusal == nil:
	case refusal.Partial == nil:
		return entry{listing: listing{Heading: tree.Heading{Title: "Unreadable"}, Fault: refusal.Error(), Unreadable: true}}, nil
	default:
		game, e.Fault = refusal.Partial, refusal.Err.Error()
		addLastNote(game, pdn.Comment("The record cannot be read from here on: "+e.Fault+"\n\n"+refusal.Rest()))
	}
	e.Heading, e.text, e.start, e.result = tree.HeadingOf(game), strings.Clone(game.String()), game.Start, game.Result()
	return e, game.Main.Plies
}

// listed returns a copy of a text's start, since a part of a record would keep the whole in memory.
func listed(text string) string { return fmt.Sprintf("%.*s", maxListedRunes, text) }

// number returns the places of some moves in the file's, and adds those that are new.
func (f *gameFile) number(plies []pdn.Ply, known map[board.Move]uint16) []uint16 {
	numbers := make([]uint16, len(plies))
	for i, ply := range plies {
		if _, ok := known[ply.Move]; !ok {
			known[ply.Move], f.moves = uint16(len(f.moves)), append(f.moves, ply.Move)
		}
		numbers[i] = known[ply.Move]
	}
	return numbers
}

func (e entry) size() int {
	texts := len(e.words) + len(e.text) + len(e.Title) + len(e.About) + len(e.Fault)
	return int(unsafe.Sizeof(e)) + texts + 2*len(e.moves)
}

// matches spares most records the phrase's own test, which spells their words anew.
func (e entry) matches(phrase collection.Phrase) bool {
	lacks := func(word string) bool { return !strings.Contains(e.words, word) }
	return len(phrase) == 0 || !slices.ContainsFunc(phrase, lacks) && phrase.In(e.words)
}

func (f *gameFile) open(number int) (*pdn.Game, error) {
	if number < 1 || number > len(f.entries) {
		return nil, fmt.Errorf("there is no game %d: the file holds %d", number, len(f.entries))
	}
	e := f.entries[number-1]
	if e.Unreadable {
		return nil, errors.New(e.Fault)
	}
	return readOne(e.text)
}

// search returns the records whose number and heading hold every word of the
// query. If the query is a record's number, that record comes first.
func (f *gameFile) search(query string) (found []listing) {
	number, _ := strconv.Atoi(strings.Trim(query, " #."))
	if number >= 1 && number <= len(f.entries) {
		found = append(found, f.entries[number-1].listing)
	}
	phrase := withoutVersus(collection.NewPhrase(query))
	for _, e := range f.entries {
		if e.Number != number && e.matches(phrase) {
			found = append(found, e.listing)
		}
	}
	return found
}

// withoutVersus drops the word between two players, as in "Tinsley vs Long", which no heading needs to hold.
func withoutVersus(phrase collection.Phrase) (kept collection.Phrase) {
	for i, word := range phrase {
		if i == 0 || !slices.Contains([]string{"v", "vs", "versus", "against", "and"}, word) {
			kept = append(kept, word)
		}
	}
	return kept
}

// visit is a game that reaches a position.
type visit struct {
	listing
	Ply  int    `json:"ply"`
	Move string `json:"move,omitempty"` // what it plays there
}

func (f *gameFile) explore(position board.Position) (summary collection.Summary, visits []visit) {
	explorer := collection.NewExplorer(position)
	var game pdn.Game
	for _, e := range f.entries {
		if e.Unreadable {
			continue
		}
		f.fill(&game, e)
		if ply, ok := explorer.Add(&game); ok {
			found := visit{listing: e.listing, Ply: ply}
			if ply < len(e.moves) {
				found.Move = f.moves[e.moves[ply]].String()
			}
			visits = append(visits, found)
		}
	}
	return explorer.Summary(), visits
}

// fill makes game the record's bare moves and result, in the memory that game has.
func (f *gameFile) fill(game *pdn.Game, e entry) {
	game.Start, game.Main.Plies = e.start, game.Main.Plies[:0]
	game.SetResult(e.result)
	for _, m := range e.moves {
		game.Main.Plies = append(game.Main.Plies, pdn.Ply{Move: f.moves[m]})
	}
}
