//go:build integration

package webtest

import (
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

// Page is the play page in a browser.
type Page struct{ *browsertest.Tab }

// FillSetup opens the dialog for a new game, and fills it in from the names and values of its fields in turn.
func (p Page) FillSetup(fields ...string) {
	p.Helper()
	p.Await(`document.querySelector("#levels input")`)
	p.Click("#new-game")
	for field := range slices.Chunk(fields, 2) {
		input := fmt.Sprintf(`#setup input[name="%s"]`, field[0])
		if browsertest.Eval[bool](p.Tab, `document.querySelector(%q).type === "radio"`, input) {
			p.Click(fmt.Sprintf(`%s[value="%s"]`, input, field[1]))
		} else {
			p.Fill(input, field[1])
		}
	}
}

// NewGame starts a game from the dialog, and returns its ID.
func (p Page) NewGame(fields ...string) string {
	p.Helper()
	before := p.GameID()
	p.FillSetup(fields...)
	p.Click("#setup-start")
	return p.AwaitGameAfter(before)
}

// GameID returns the ID in the address, or "".
func (p Page) GameID() string {
	p.Helper()
	return browsertest.Eval[string](p.Tab, `location.pathname.split("/")[2] ?? ""`)
}

// AwaitGameAfter waits for a game other than that one to be on show, and returns its ID.
func (p Page) AwaitGameAfter(id string) string {
	p.Helper()
	p.Await(`(id => id && id !== %q && document.getElementById("save").href.includes(id))(location.pathname.split("/")[2]) &&
		!document.querySelector("dialog[open], aside[hidden]")`, id)
	return p.GameID()
}

// AwaitPlies waits for the list to hold so many moves.
func (p Page) AwaitPlies(count int) {
	p.Helper()
	p.Await(`document.querySelectorAll(".moves button").length === %d`, count)
}

// Invite starts a game with a friend, and returns its link.
func (p Page) Invite(fields ...string) string {
	p.Helper()
	p.NewGame(append([]string{"opponent", "friend", "name", "Ann"}, fields...)...)
	return browsertest.Eval[string](p.Tab, `document.getElementById("link").value`)
}

// Accept takes the open seat, as Bo.
func (p Page) Accept() {
	p.Helper()
	p.AwaitText("#invitation", "Ann invites you")
	p.Fill("#join-name", "Bo")
	p.Click("#join")
	p.AwaitText("#top-player", "connected")
}
