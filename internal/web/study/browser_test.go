//go:build integration

package study_test

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

const (
	markup = `<img id=injected src=x>`
	lesson = `[Black "José Ñúñez"] [White "Ann"] [Event "` + markup + `"]
{A lesson.} 11-15 23-19 8-11 22-17 4-8! {Solid.

It waits.} ({Sharper is} 9-13!? {` + markup + `} 17-14 10x17 21x14 (19x10)) 17-13 15-18 24-20 11-15 28-24 8-11 26-23
9-14 31-26 6-9 13x6 2x9 26-22 9-13 {The trap is sprung.} 20-16 11x20 0-1`
	// White wins by giving a man to take two, and loses by any other move.
	shotFEN = "W:W27,31:B5,17,19"
	shot    = `[Event "A shot"] [FEN "` + shotFEN + `"] `
	club    = `[Black "José Ñúñez"] [White "Ann"] 11-15 23-19 9-14 22-17 1-0
[Black "Bob"] [White "Cy"] 9-14 23-19 11-15 27-23 1/2-1/2
[Black "Dee"] [White "Eve"] 12-16 0-1
`
)

func TestStudyBoard(t *testing.T) {
	browser := browsertest.Chromium(t)
	for _, c := range []struct {
		name string
		run  func(tab)
	}{
		{"side lines", anyMoveBecomesASideLine},
		{"notes", notesAreShownSteppedAndEdited},
		{"promote and delete", linesArePromotedAndDeletedWithUndo},
		{"address", aStudyHasAnAddressAndOutlivesTheServer},
		{"visitor", aVisitorChangesOnlyACopy},
		{"two windows", twoWindowsLoseNothing},
		{"set up", aPositionIsSetUp},
		{"copy and paste", fenAndPDNAreCopiedAndPasted},
		{"engine", enginesLinesAreClickedAndStepped},
		{"all moves, without end", theEngineShowsAllMovesAndSearchesWithoutEnd},
		{"tables and book", verdictTablesAndBookStandBesideTheLines},
		{"collection", theCollectionSaysWhatWasPlayed},
		{"problem", aProblemIsTriedAgainstKelso},
		{"solution", aProblemWithoutMovesIsSolved},
		{"play from here", playFromHereGivesTheSideToMove},
		{"review", reviewSaveLoadGivesTheSamePage},
		{"a played game", aPlayedGameIsReviewedAsAStudy},
		{"layout", boardAndTextAreOnTheScreenTogether},
		{"list", theListFindsGamesAndIsClearedByARefusal},
		{"diagram", theBoardOffersADiagram},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(openStudy(t, browser)) })
	}
}

func anyMoveBecomesASideLine(b tab) {
	b.ClickMove(11, 15)
	b.DragMove(23, 19)
	b.awaitNode("2")
	b.Press(browsertest.Left)
	b.ClickMove(22, 18)
	b.AwaitMarks("forced", 15)
	b.Press("15 22" + browsertest.Enter)
	b.awaitNode("2.1.2")
	b.Press(browsertest.Home)
	b.ClickMove(11, 15) // it is there already
	b.awaitNode("1")
	b.Press(browsertest.Home)
	b.ClickMove(9, 13)
	b.awaitStored("11-15 (9-13) 23-19 (22-18 15x22)")
}

func notesAreShownSteppedAndEdited(b tab) {
	b.load(lesson)
	for _, text := range []string{"A lesson.", "Solid.", "It waits.", "Sharper is", markup} {
		b.Await(`[...document.querySelectorAll("#tree p")].some(p => p.textContent.trim() === %q)`, text)
	}
	b.Await(`!document.getElementById("injected")`)
	b.goTo("5")
	b.AwaitText("#status", "3. 4-8!")
	b.Press(browsertest.Down + browsertest.Right)
	b.awaitMoves("11-15 23-19 8-11 22-17 9-13 17-14")
	b.Click("#main-line")
	b.awaitNode("5")

	b.load("11-15 {Old.} 23-19 *")
	b.goTo("1")
	b.Click(`#marks [value="!?"]`)
	b.Click("#comment")
	b.Press(browsertest.End + " And f1 new.") // keys that are shortcuts elsewhere
	b.goTo("2")
	b.awaitStored("11-15!? {Old. And f1 new.} 23-19")
	b.AwaitText("#tree", "And f1 new.")
}

func linesArePromotedAndDeletedWithUndo(b tab) {
	const before = "11-15 23-19 {Main.} (22-18 15x22) 8-11"
	b.load(before + " *")
	b.goTo("2.1.2")
	b.Click("#promote")
	b.awaitNode("3")
	b.awaitStored("11-15 22-18 (23-19 {Main.} 8-11) 15x22")
	b.goTo("2.1.1")
	b.Click("#delete")
	b.awaitNode("1")
	b.awaitStored("11-15 22-18 15x22")
	b.Click("#undo")
	b.awaitNode("2.1.1")
	b.Click("#undo")
	b.awaitStored(before)
	b.Click("#redo")
	b.awaitStored("11-15 22-18 (23-19 {Main.} 8-11) 15x22")
}

func aStudyHasAnAddressAndOutlivesTheServer(b tab) {
	b.load("11-15 (9-13 22-18) *")
	b.goTo("1.1.2")
	b.AwaitText("#opening", "Edinburgh")
	b.site.Stop()
	b.Refusals = 2
	b.Fill("#comment", "Typed while it was down.")
	b.AwaitText("#notice", "does not answer")
	b.site.Start()
	if saved := b.saveWith("#save"); !strings.Contains(saved, "Typed while it was down.") {
		b.Errorf("saved %s", saved)
	}
	b.Reload()
	b.awaitMoves("9-13 22-18")
	b.AwaitText("#tree", "Typed while it was down.")

	b.Navigate(b.site.URL + "/studies/unknown")
	b.AwaitText("#status", "no study at this address")
	b.Click("#open-load")
	b.Click("#recent summary")
	b.Click("#recent-list a")
	b.AwaitText("#tree", "Typed while it was down.")
}

func aVisitorChangesOnlyACopy(b tab) {
	b.load("11-15 23-19 *")
	b.goTo("2")
	student := b.visitor()
	student.awaitNode("2")
	student.opensStudy(func() { student.Click("#delete") })
	student.AwaitText("#notice", "your own copy")
	student.awaitStored("11-15")
	b.awaitStored("11-15 23-19")
}

func twoWindowsLoseNothing(b tab) {
	other := b.secondWindow()
	other.ClickMove(11, 15)
	other.awaitStored("11-15")
	b.Refusals = 1
	b.ClickMove(9, 13)
	b.AwaitText("#notice", "another window")
	b.ClickMove(9, 13)
	b.awaitStored("11-15 (9-13)")
}

func aPositionIsSetUp(b tab) {
	place := func(piece string, squares ...int) {
		b.Click(`#palette [value="` + piece + `"]`)
		for _, square := range squares {
			b.Click("#setup " + browsertest.Square(square, ""))
		}
	}
	b.Click("#open-setup")
	b.Click("#setup-clear")
	place("black king", 5)
	place("white man", 2, 22, 27, 27)
	b.Click(`#setup [value="W"]`)
	b.Click(`#setup [value="win"]`)
	b.Refusals = 1
	b.Click("#setup-done")
	b.AwaitText("#setup-error", "2") // a man on its king row
	place("remove", 2)
	b.opensStudy(func() { b.Click("#setup-done") })
	b.AwaitPosition("W:W22:BK5")
	b.AwaitText("#status", "White to play and win")
	b.ClickMove(22, 18)
	b.ClickMove(5, 9)
	b.awaitStored("22-18 5-9")
}

func fenAndPDNAreCopiedAndPasted(b tab) {
	paste := func(text string) {
		b.opensStudy(func() {
			browsertest.Eval[bool](b.Tab, `(clipboardData => (clipboardData.setData("text", %q),
				document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}))))(new DataTransfer())`, text)
		})
	}
	b.value(`(navigator.clipboard.writeText = async text => { window.copied = text }, "")`)
	copied := func(id string) string {
		b.Click("#open-copy")
		b.Click(`#copy [value="` + id + `"]`)
		b.AwaitText("#copied", "Copied")
		b.Press(browsertest.Escape)
		return b.value(`(document.activeElement.blur(), window.copied)`)
	}
	paste("1. 11-15 {Good.} (1. 9-14) 23-19")
	b.goTo("2")
	fen, text := copied("copy-fen"), copied("copy-pdn")
	paste(fen)
	b.awaitMoves("11-15 23-19")
	b.awaitStored("")
	paste(text)
	b.awaitStored("11-15 {Good.} (9-14) 23-19")
}

func enginesLinesAreClickedAndStepped(b tab) {
	b.Click("#analyse")
	b.Await(`document.querySelectorAll("#lines li").length === 3 && document.querySelector("#lines li + li [data-length='4']")`)
	b.value(`(document.getElementById("lines").addEventListener("mousedown", ({target}) => {
		window.line = [...target.parentElement.querySelectorAll("button")].map(move => move.textContent).join(" ");
	}, {capture: true}), "")`)
	b.Click(`#lines [data-length="2"]`)
	b.awaitNode("2")
	line := b.value("window.line")
	b.awaitStored(line)
	moves := strings.Fields(line)
	b.awaitMoves(strings.Join(moves[:2], " "))
	b.Press(browsertest.Right)
	b.awaitMoves(strings.Join(moves[:3], " "))
}

func theEngineShowsAllMovesAndSearchesWithoutEnd(b tab) {
	b.Click("#analyse")
	b.Click("#all-moves")
	b.Await(`document.querySelectorAll("#lines .results[aria-label*='draw']").length === 7 && !document.querySelector(".searching")`)
	b.mustHide("without end")

	b.site.Stop()
	b.site.Start(func(c *web.Config) { c.Starter = web.NewStarter() })
	b.Reload()
	b.Click("#endless")
	b.AwaitText("#lines", "11-15")
	other := b.visitor()
	other.Click("#analyse")
	other.Click("#endless")
	b.AwaitText("#verdict", "another window has begun")
	other.ClickMove(11, 15)
	other.Await(`/^2/.test(document.querySelector("#lines button")?.textContent) && document.querySelector(".searching")`)
}

func verdictTablesAndBookStandBesideTheLines(b tab) {
	b.AwaitText(`#book [data-move="11-15"]`, "Old Faithful")
	b.Click(`#book [data-move="11-15"]`)
	b.ClickMove(23, 18)
	b.AwaitText("#opening", "Cross")

	b.load(shotFEN)
	b.Click("#analyse")
	b.AwaitText("#verdict", "Proven: White wins")
	b.AwaitText(`#tables [data-move="27-24"]`, "loses")
	b.AwaitText(`#tables [data-move="27-23"]`, "wins")
	b.Click(`#tables [data-move="27-23"]`)
	b.awaitStored("27-23")
}

func theCollectionSaysWhatWasPlayed(b tab) {
	b.Click("#load-collection")
	b.choose(club)
	b.AwaitText("#played-count", "3 games in club.pdn")
	b.Press(browsertest.Escape)
	b.Press("11-15 23-19 9-14" + browsertest.Enter)
	b.AwaitText("#played-count", "2 games")
	b.Await(`document.querySelector('#played [data-move="22-17"] .results').title === "Black won 1, White 0; 0 drawn"`)

	// A server that has forgotten the file is sent it again.
	b.site.Stop()
	b.site.Start()
	b.Refusals = 1
	b.opensStudy(func() { b.Click(`#played-games [data-number="2"]`) })
	b.AwaitText("#title", "Bob – Cy")
	b.awaitNode("3")
	b.Click("#next-game")
	b.AwaitText("#title", "Dee – Eve")
	b.value(`(history.back(), "")`)
	b.AwaitText("#game-number", "2 of 3")
	b.awaitNode("3")
}

func aProblemIsTriedAgainstKelso(b tab) {
	const solution = "{Try 27-23.} 27-23! {The shot.} 19x26 31x22x13"
	b.Click("#analyse")
	b.load(shot + solution + " 0-1")
	b.AwaitPosition(shotFEN)
	b.AwaitText("#status", "White to play and win")
	b.mustHide("27-23", "The shot", "Proven")
	b.Await(`!document.querySelector("#board .arrow")`)

	b.ClickMove(27, 24)
	b.AwaitText("#feedback", "27-24 lets the win go")
	b.AwaitPosition("W:W31:B5,17,28")
	b.Click("#retry")
	b.ClickMove(27, 23)
	b.AwaitText("#feedback", "27-23 keeps the win")
	b.ClickMove(31, 22, 13)
	b.AwaitText("#feedback", "Solved")
	b.awaitStored(solution)

	b.Click("#solution")
	b.AwaitText("#tree", "The shot.")
	b.Click("#try")
	b.AwaitText("#feedback", "You play White")
	b.mustHide("The shot")
}

func aProblemWithoutMovesIsSolved(b tab) {
	b.load(`[FEN "B:W23,31:B5,17,19"] 0-1`)
	b.AwaitText("#status", "Black to play, White to win")
	b.Click("#begin")
	b.AwaitMarks("movable", 31)
	b.Click("#solution")
	b.AwaitText(`#tree [data-id="2"]`, "31x22x13")
}

func playFromHereGivesTheSideToMove(b tab) {
	b.load(shot + "0-1")
	b.Click("#play-from-here")
	b.Click("#setup-start")
	b.AwaitPosition(shotFEN)
	b.AwaitMarks("movable", 27, 31)
}

func reviewSaveLoadGivesTheSamePage(b tab) {
	const page = `["title", "about", "review", "tree"].map(id => document.getElementById(id).innerHTML).join("\n")`
	b.load(shot + `[Black "Ann"] [White "Bob"] 27-24 {Mine.} (31-26) 19x28 1-0`)
	b.Click("#review-start")
	b.AwaitText("#review", "The losing move: 1... 27-24??")
	b.Click("#review .summary button")
	b.awaitNode("1")
	b.Click(".better + .line .move")
	b.AwaitPosition("B:W23,31:B5,17,19")
	b.Press(browsertest.Right)
	b.AwaitPosition("W:W31:B5,17,26")
	b.Press(browsertest.Home)

	before, saved := b.value(page), b.saveWith("#save")
	b.opensStudy(func() {
		b.Click("#open-load")
		b.choose(saved)
	})
	if after := b.value(page); after != before || !strings.Contains(after, "Mine.") || !strings.Contains(after, "31-26") {
		b.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}

func aPlayedGameIsReviewedAsAStudy(b tab) {
	id := b.value(`fetch("/api/games", {method: "POST", body: JSON.stringify({opponent: "human", fen: "` + shotFEN + `", moves: "27-24 19x28"})})
		.then(r => r.json()).then(game => game.id)`)
	b.Navigate(b.site.URL + "/study?game=" + id + "&ply=1&review")
	b.AwaitText(".verdict", "a blunder")
	b.awaitNode("1")
}

func boardAndTextAreOnTheScreenTogether(b tab) {
	const comment = `.row:has([data-id="19"]) + .aside .comment`
	b.load(lesson)
	b.Click("#analyse")
	b.goTo("5")
	b.awaitInView("#board .board", `[data-id="5"]`, `[data-id="5.1.1"]`, "#undo", "#next", "#verdict", "#lines li", "#book button", "#save")
	b.Click("#analyse")
	for _, size := range [][2]int{{375, 553}, {320, 568}, {412, 780}, {568, 320}, {768, 1024}} {
		b.Phone(size[0], size[1])
		b.Press(browsertest.Home + strings.Repeat(browsertest.Right, 18))
		b.Tap("#next")
		b.awaitInView("#board .board", "#status", `[data-id="19"]`, comment, "#next", "#open-menu")
		b.Await(`document.querySelector("#board .board").clientWidth >= 260`)
	}
	b.Phone(375, 553)
	b.Tap("#first")
	b.Swipe(12, 16)
	b.awaitNode("1.1.1")
	b.Tap("#show-editor")
	b.awaitInView("#board .board", "#comment")
	b.Tap("#show-analysis")
	b.awaitInView("#board .board", "#analyse", "#book button")
}

func theListFindsGamesAndIsClearedByARefusal(b tab) {
	const listed = `[...document.querySelectorAll("#load-games button")].map(game => game.dataset.number).join() === %q`
	b.Click("#open-load")
	b.choose(club)
	b.Await(listed, "1,2,3")
	b.Fill("#load-filter", "jose nunez")
	b.Await(listed, "1")
	b.Fill("#load-filter", "3")
	b.Await(listed, "3")
	b.openGame(3)
	b.AwaitText("#title", "Dee – Eve")

	b.Click("#open-load")
	b.Await(listed, "3")
	b.Refusals = 1
	b.choose(`[GameType "20"] 1. 32-28 *`)
	b.AwaitText("#load-error", "another game")
	b.Await(listed, "")
	b.mustHide("3 games", "3 of 3")
}

func theBoardOffersADiagram(b tab) {
	b.load(shot + "0-1")
	b.Click("#open-diagram")
	b.Click(`#diagram [value="print"]`)
	b.Await(`(picture => picture.complete && picture.naturalWidth > 0 && picture.src.includes("print"))(document.getElementById("picture"))`)
	b.Await(`await fetch(document.getElementById("picture").src).then(r => r.text()).then(svg => svg.includes("White to play and win"))`)
	b.Refusals = 2 // the image, and the request for the reason
	b.Click(`#diagram [name="arrows"]`)
	b.Press("27-99" + browsertest.Enter)
	b.AwaitText("#diagram-error", "not an arrow")
}
