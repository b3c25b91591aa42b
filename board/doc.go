// Package board implements the rules of American checkers (English draughts):
// positions, legal moves, games with their draw rules, and the notation for each.
//
// Squares are numbered 1 to 32. Black starts on 1-12 and moves first:
//
//	  32  31  30  29
//	28  27  26  25
//	  24  23  22  21
//	20  19  18  17
//	  16  15  14  13
//	12  11  10   9
//	   8   7   6   5
//	 4   3   2   1
//
// A [Position] and a [Move] are small comparable values. A [Game] adds the
// history that the draw rules need.
package board
