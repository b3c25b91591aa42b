//go:build integration && unix

package main

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/club"
)

const proxiedHost = "club.test"

// The frames keep each proxy on loopback, in its own folder and away from any certificate authority.
const (
	caddyFrame = "{\nadmin off\nauto_https off\n}\n%s"
	nginxFrame = `daemon off; master_process off; pid nginx.pid; events {}
		http { client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .; access_log off; %s }`
)

// TestProxyRecipes runs the guide's own text.
func TestProxyRecipes(t *testing.T) {
	for _, proxy := range []struct{ block, frame, command string }{
		{"caddyfile", caddyFrame, "caddy run --adapter caddyfile --config config"},
		{"nginx", nginxFrame, "nginx -e stderr -p . -c config"},
	} {
		t.Run(proxy.block, func(t *testing.T) {
			folder, port := t.TempDir(), freePort(t)
			public := "https://" + proxiedHost + ":" + port
			// A hundredth of the limits allows six games.
			server := serveFrom(t, "kelso", t.TempDir(), "--public-url", public, "--trusted-proxy", "127.0.0.1", "--limit-scale", "0.01")
			recipe := strings.NewReplacer(
				"checkers.example.org {", public+" {\nbind 127.0.0.1\ntls checkers.pem checkers.key",
				"checkers.example.org", proxiedHost,
				"listen 443", "listen 127.0.0.1:"+port,
				"/etc/ssl/", "",
				"127.0.0.1:10180", strings.TrimPrefix(server.URL, "http://"),
			).Replace(guideBlock(t, proxy.block))
			roots := writeCertificate(t, folder)
			runProxy(t, folder, fmt.Sprintf(proxy.frame, recipe), proxy.command)
			from := func(address string) visitor { return visitor{t, clientAt(address, port, roots), public} }
			useThroughProxy(from("127.0.0.2"), from("127.0.0.3"))
		})
	}
}

func useThroughProxy(ann, bo visitor) {
	ann.await("/healthz", "ok")
	made := ann.game("/api/games", `{"opponent": "friend"}`)
	game := "/api/games/" + made.ID
	watch, err := bo.open(game+"/watch", "", "Authorization", "Bearer "+bo.game(game+"/join", `{}`).Token)
	if err != nil {
		bo.Fatal(err)
	}
	defer watch.Body.Close()
	ann.game(game+"/move", `{"version": 2, "move": "11-15"}`, "Authorization", "Bearer "+made.Token)
	for lines, view := json.NewDecoder(watch.Body), (club.View{}); view.Version < 3; {
		if err := lines.Decode(&view); err != nil {
			bo.Fatalf("the move was held back: %v", err)
		}
	}

	impatient := bo
	impatient.client = &http.Client{Transport: bo.client.Transport, Timeout: 2 * time.Second}
	go func() { _, _ = impatient.open("/api/seek", `{"clock_ms": 60000}`) }() // it ends by its timeout
	ann.await("/api/site", `"sought":[{`)
	ann.await("/api/site", `"sought":[]`)

	if status, text := bo.ask("/api/collections", "11-15 *"+strings.Repeat("\n", 2<<20)); status != http.StatusCreated {
		bo.Errorf("a large file: %d %.200s", status, text)
	}
	for n, status := 0, 0; status != http.StatusTooManyRequests; n++ {
		if status, _ = ann.ask("/api/games", `{"opponent": "human"}`, "X-Forwarded-For", fmt.Sprint("192.0.2.", n)); n > 20 {
			ann.Fatal("a client that names itself escapes its limit")
		}
	}
	bo.game("/api/games", `{}`)
}

// await polls gently enough for a small limit on requests.
func (v visitor) await(path, part string) {
	v.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if response, err := v.open(path, ""); err == nil {
			text, _ := io.ReadAll(response.Body)
			if response.Body.Close(); strings.Contains(string(text), part) {
				return
			}
		}
	}
	v.Fatalf("%s never held %s", path, part)
}

func guideBlock(t *testing.T, language string) string {
	guide, err := os.ReadFile("../../docs/guides/host-a-club.md")
	_, rest, found := strings.Cut(string(guide), "```"+language+"\n")
	if !found {
		t.Fatalf("no %s in the guide (%v)", language, err)
	}
	block, _, _ := strings.Cut(rest, "```")
	return block
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func runProxy(t *testing.T, folder, config, command string) {
	words := strings.Fields(command)
	process := exec.Command(words[0], words[1:]...)
	process.Dir, process.Env, process.Stderr = folder, []string{"HOME=" + folder}, t.Output()
	if err := cmp.Or(os.WriteFile(filepath.Join(folder, "config"), []byte(config), 0o644), process.Start()); err != nil {
		t.Fatalf("install %s: %v", words[0], err)
	}
	t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
}

func writeCertificate(t *testing.T, folder string) *x509.CertPool {
	key, keyErr := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{DNSNames: []string{proxiedHost}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	secret, secretErr := x509.MarshalPKCS8PrivateKey(key)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	err := cmp.Or(keyErr, signErr, secretErr,
		os.WriteFile(filepath.Join(folder, "checkers.pem"), certificate, 0o644),
		os.WriteFile(filepath.Join(folder, "checkers.key"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	return roots
}

// clientAt returns a client on its own loopback address, which dials the proxy whatever the URL names.
func clientAt(address, port string, roots *x509.CertPool) *http.Client {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}
	return &http.Client{Timeout: time.Minute, Transport: &http.Transport{
		TLSClientConfig:   &tls.Config{RootCAs: roots},
		ForceAttemptHTTP2: true,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return dialer.DialContext(ctx, network, "127.0.0.1:"+port)
		},
	}}
}
