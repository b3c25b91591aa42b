package web

import (
	"net"
	"os"
	"os/exec"
	"runtime"
)

// UsualAddress has a fixed port because a browser keeps a page's preferences by port.
const UsualAddress = "127.0.0.1:10150"

// Listen listens on address. An empty one means [UsualAddress], or any free
// loopback port if that is taken.
func Listen(address string) (net.Listener, error) {
	if address != "" {
		return net.Listen("tcp", address)
	}
	if listener, err := net.Listen("tcp", UsualAddress); err == nil {
		return listener, nil
	}
	return net.Listen("tcp", "127.0.0.1:0")
}

// URLs returns the page's address for this machine, and those by which others can reach it.
func URLs(listener net.Listener) (own string, shared []string) {
	address := listener.Addr().(*net.TCPAddr)
	url := func(ip net.IP) string { return "http://" + (&net.TCPAddr{IP: ip, Port: address.Port}).String() + "/" }
	switch {
	case address.IP.IsLoopback():
		return url(address.IP), nil
	case !address.IP.IsUnspecified():
		return url(address.IP), []string{url(address.IP)}
	}
	networks, _ := net.InterfaceAddrs() // without them there is only less to tell
	for _, network := range networks {
		if n, ok := network.(*net.IPNet); ok && n.IP.IsGlobalUnicast() {
			shared = append(shared, url(n.IP))
		}
	}
	return url(net.IPv4(127, 0, 0, 1)), shared
}

// OpenBrowser shows url in the program that $BROWSER names, or else in the
// desktop's browser. It may not return until that program ends.
func OpenBrowser(url string) error {
	if program, err := exec.LookPath(os.Getenv("BROWSER")); err == nil {
		return exec.Command(program, url).Run()
	}
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", url).Run()
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", url).Run()
	}
	return exec.Command("xdg-open", url).Run()
}
