package network

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"sync"
)

// embeddedFile is the fields of a Network in order, little-endian. It is an
// input to the build, written by the trainer, so it needs no version.
//
//go:embed network.bin
var embeddedFile []byte

// Embedded returns the network that is built into the program. Callers share
// it and must not change it.
var Embedded = sync.OnceValue(func() *Network {
	n := new(Network)
	if size, err := binary.Decode(embeddedFile, binary.LittleEndian, n); err != nil || size != len(embeddedFile) {
		panic(fmt.Sprintf("network.bin has %d bytes, but this build's layers need %d", len(embeddedFile), binary.Size(n)))
	}
	return n
})

// EmbeddedName identifies the embedded network by its checksum.
func EmbeddedName() string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(embeddedFile)) }

// MarshalBinary returns the contents of a network.bin.
func (n *Network) MarshalBinary() ([]byte, error) { return binary.Append(nil, binary.LittleEndian, n) }
