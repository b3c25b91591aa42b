//go:build !amd64 || purego

package vector

func fastestKernels() kernelSet { return portableKernels() }
