//go:build integration

package study_test

import (
	"testing"

	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

func TestProblemsStayProblems(t *testing.T) {
	browser := browsertest.Chromium(t)
	for name, run := range map[string]func(tab){
		"set up":       aTaskFromSetUpHolds,
		"title":        aTaskInATitleHolds,
		"blunder":      aPuzzleBeginsWithItsBlunder,
		"losing try":   theSolutionIsNotTheUsersTry,
		"times, dates": onlyAMoveHidesAComment,
	} {
		t.Run(name, func(t *testing.T) { run(openStudy(t, browser)) })
	}
}

func aTaskFromSetUpHolds(b tab) {
	b.Click("#open-setup")
	b.Fill("#setup-fen", "W:W18,19,21,22,25-32:B1-7,9-12,20")
	b.Click(`#setup [value="win"]`)
	b.opensStudy(func() { b.Click("#setup-done") })
	b.Press("19-15 10x19 18-14" + browsertest.Enter)
	b.awaitNode("3")
	b.Click("#open-details")
	for name, value := range map[string]string{"Event": "The cannonball", "Black": "Ash", "White": "Birch"} {
		b.Fill(`#details [name="`+name+`"]`, value)
	}
	b.Click(`#details [value="*"]`)
	b.Click("#details-done")
	b.AwaitText("#title", "Ash – Birch")
	b.Click("#review-start")
	b.AwaitText("#tree .score", "")

	student := b.visitor()
	student.AwaitText("#status", "White to play and win")
	student.AwaitText("#feedback", "You play White")
	student.mustHide("19-15")
}

func aTaskInATitleHolds(b tab) {
	b.load(`[Event "White to play and win"] [Black "Ash"] [White "Birch"] [Result "0-1"] [FEN "W:W19,27,31:B5,12,17"]
1... 19-16 2. 12x19 27-23 3. 19x26 31x13 0-1`)
	b.AwaitText("#feedback", "You play White")
	b.mustHide("19-16")
}

func aPuzzleBeginsWithItsBlunder(b tab) {
	b.load(`[Event "Puzzle 7"] [Result "0-1"] [FEN "B:W30,32:B1,23"] 1. 23-26? 30x23 0-1`)
	b.Click("#begin")
	b.AwaitMarks("forced", 30)
	b.ClickMove(30, 23)
	b.AwaitText("#feedback", "Solved")
}

func theSolutionIsNotTheUsersTry(b tab) {
	b.load(shot + "0-1")
	b.Click("#leave")
	b.ClickMove(27, 24)
	b.awaitNode("1")
	b.Click("#first")
	student := b.visitor()
	student.Refusals = 1
	b.Click("#try")
	for _, each := range []tab{student, b} {
		each.Click("#solution")
		each.AwaitText(`#tree [data-id="1"]`, "27-23")
		each.AwaitText(`#tree [data-id="1.1.1"]`, "27-24")
	}
}

func onlyAMoveHidesAComment(b tab) {
	b.load(shot + "{Shown at 6:30, from 1890-91, score 2-1.} 27-23 19x26 31x22x13 0-1")
	b.AwaitText("#tree", "Shown at 6:30, from 1890-91")
	for _, giveaway := range []string{"Not 27 - 24.", "It ends in 31:13."} {
		b.load(shot + "{" + giveaway + "} 27-23 19x26 31x22x13 0-1")
		b.AwaitText("#feedback", "You play White")
		b.mustHide(giveaway)
	}
}
