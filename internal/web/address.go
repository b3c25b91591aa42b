package web

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// UsualAddress has a fixed port because a browser keeps a page's preferences by port.
const UsualAddress = "127.0.0.1:10150"

// Listen listens on address. An empty one means [UsualAddress], or else the
// first free loopback port after it, so that a second server finds its browser's games again too.
func Listen(address string) (listener net.Listener, err error) {
	// Probes find out a seeker or a watcher who has vanished without closing.
	config := net.ListenConfig{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 10 * time.Second, Interval: 5 * time.Second, Count: 3}}
	if address != "" {
		return config.Listen(context.Background(), "tcp", address)
	}
	usual := netip.MustParseAddrPort(UsualAddress)
	for next := range uint16(10) {
		if listener, err = Listen(netip.AddrPortFrom(usual.Addr(), usual.Port()+next).String()); err == nil {
			return listener, nil
		}
	}
	return Listen("127.0.0.1:0")
}

// ParsePublicURL reads a site's address, and returns it as a browser writes its origin.
func ParsePublicURL(text string) (*url.URL, error) {
	given, err := url.Parse(text)
	if err != nil || given.Scheme != "http" && given.Scheme != "https" || given.Hostname() == "" {
		return nil, fmt.Errorf("write an address such as https://checkers.example.org, not %q", text)
	}
	if strings.Trim(given.Path, "/") != "" || given.RawQuery != "" || given.User != nil {
		return nil, fmt.Errorf("the site needs a host of its own, with nothing after it: %q", text)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[given.Scheme]
	return &url.URL{Scheme: given.Scheme, Host: strings.TrimSuffix(given.Host, usualPort)}, nil
}

const anyOrigin = "*"

// ParseOrigin reads another site's address as a browser gives it, or "*" for every site.
func ParseOrigin(text string) (string, error) {
	if text == anyOrigin {
		return text, nil
	}
	origin, err := ParsePublicURL(text)
	if err != nil || strings.Contains(text, "*") {
		return "", fmt.Errorf("write * or a site's address with no path, such as https://example.org, not %q", text)
	}
	return origin.String(), nil
}

// ParseProxy reads an address, or a network such as 10.0.0.0/8.
func ParseProxy(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Unmap().Prefix(address.Unmap().BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("write an address such as 127.0.0.1, or a network such as 10.0.0.0/8, not %q", text)
	}
	return network, nil
}

// shareURL returns the address to put in a link for someone else, or "" if no one else can come.
func shareURL(listener net.Listener, public *url.URL) string {
	if public != nil {
		return public.String() + "/"
	}
	if _, shared := URLs(listener); len(shared) > 0 {
		return shared[0]
	}
	return ""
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
