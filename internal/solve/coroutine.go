package solve

// coroutine is work that runs only while some thread waits in resume. Those of
// iter.Pull would do, but they crash a caller that is locked to its thread.
type coroutine struct{ resumed, paused chan struct{} }

// newCoroutine does not start the work. Its yield returns false once it is cancelled.
func newCoroutine(work func(yield func() bool)) *coroutine {
	c := &coroutine{make(chan struct{}), make(chan struct{})}
	wait := func() bool {
		_, open := <-c.resumed
		return open
	}
	go func() {
		defer close(c.paused)
		if wait() {
			work(func() bool {
				c.paused <- struct{}{}
				return wait()
			})
		}
	}()
	return c
}

// resume runs the work up to its next yield, and reports whether there is more.
func (c *coroutine) resume() (more bool) {
	c.resumed <- struct{}{}
	_, more = <-c.paused
	return more
}

// cancel waits for the work to unwind.
func (c *coroutine) cancel() {
	close(c.resumed)
	for more := true; more; {
		_, more = <-c.paused
	}
}
