package load

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Server is kelso serve, as a process on loopback.
type Server struct {
	URL     string        // without a final slash
	StartUp time.Duration // from starting the process to its first answer

	command []string
	process *exec.Cmd
}

// StartServer starts a server on a free port.
func StartServer(kelso, folder string, flags ...string) (*Server, error) {
	s := &Server{command: append([]string{kelso, "serve", "--data", folder}, flags...)}
	return s, s.Start()
}

// Start starts a stopped server again, at the same address.
func (s *Server) Start() error {
	address := cmp.Or(strings.TrimPrefix(s.URL, "http://"), "127.0.0.1:0")
	s.process = exec.Command(s.command[0], append(s.command[1:], "--listen", address)...)
	var log strings.Builder
	s.process.Stderr = &log
	output, err := s.process.StdoutPipe()
	began := time.Now()
	if err := cmp.Or(err, s.process.Start()); err != nil {
		return err
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if s.URL = strings.TrimSuffix(line, "/\n"); err == nil {
		err = s.checkHealth()
	}
	if s.StartUp = time.Since(began); err != nil {
		s.Kill()
		return fmt.Errorf("the server did not start: %v: %s", err, log.String())
	}
	return nil
}

func (s *Server) checkHealth() error {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: warmUp}
	response, err := client.Get(s.URL + "/healthz")
	if err != nil {
		return err
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	return nil
}

// Kill ends the server without warning, if it runs.
func (s *Server) Kill() {
	if s.process.Process != nil {
		_ = s.Signal(os.Kill) // that it was killed is no news
	}
}

// Signal sends a signal, waits for the server to end, and returns nil if it exited with code 0.
func (s *Server) Signal(signal os.Signal) error {
	return cmp.Or(s.process.Process.Signal(signal), s.process.Wait())
}

// peakMemory returns the most that the process has had resident, in MiB, or 0 off Linux.
func (s *Server) peakMemory() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kiB int
	_, _ = fmt.Sscan(rest, &kiB)
	return kiB >> 10
}
