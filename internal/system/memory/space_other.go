//go:build !unix

package memory

func checkAddressSpace(uint64) error { return nil }
