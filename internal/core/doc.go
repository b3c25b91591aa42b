// Package core is the folder of what the hot path is made of: bitboards, the
// network, the tuned constants and move counting. It knows the rules, and
// nothing of searches, files or commands.
package core
