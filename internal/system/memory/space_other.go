//go:build !unix

package memory

func checkAddressSpace(uint64) error { return nil }

func processLimit() uint64 { return 0 }
