package book_test

import (
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/book"
)

func ExampleBallots() {
	deck := book.Ballots()
	doctor := deck[68-1]
	fmt.Println(doctor.Number, doctor.Name, doctor.Moves, doctor.Game().Position().Turn())

	deck = slices.DeleteFunc(deck, func(b book.Ballot) bool { return b.Barred })
	fmt.Println(len(deck), "accepted")
	deck = slices.DeleteFunc(deck, func(b book.Ballot) bool { return b.MailPlay })
	fmt.Println(len(deck), "across the board")
	// Output:
	// 68 White Doctor [10-14 22-18 12-16] White
	// 156 accepted
	// 144 across the board
}
