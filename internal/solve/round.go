package solve

import (
	"context"
	"math"
	"slices"
	"sync"
)

// proverPace is the prover's nodes in the time of one of the search's.
const proverPace = 0.7

// playRound shares the nodes among the open questions and the search. Threads
// on one task repeat some of each other's work, and on two tasks none. So the
// search gets threads of its own whenever its share comes to one.
func (s *scheduler) playRound(ctx context.Context, questions []question, nodes uint64) {
	own := sharesAt(s.estimate.Score()).search
	total := own + totalWeight(questions)
	searchers := int(math.Round(float64(s.job.Threads) * own / total))
	if searchers > 0 && searchers < s.job.Threads && !s.atDepthLimit {
		s.workSideBySide(ctx, questions, nodes, searchers)
		return
	}
	share := func(weight float64) uint64 { return min(uint64(float64(nodes)*weight/total)+1, s.nodesLeft()) }
	for _, q := range questions {
		if s.proofs.isOpen(q) && s.mayGoOn(ctx) {
			s.ask(ctx, q, share(q.weight))
		}
	}
	if !s.atDepthLimit && s.mayGoOn(ctx) && len(s.questions()) > 0 {
		s.search(ctx, share(own), s.job.Threads)
	}
}

func (s *scheduler) mayGoOn(ctx context.Context) bool { return s.nodesLeft() > 0 && ctx.Err() == nil }

func totalWeight(questions []question) (total float64) {
	for _, q := range questions {
		total += q.weight
	}
	return total
}

func (s *scheduler) ask(ctx context.Context, q question, nodes uint64) {
	proven, spent := s.prover.Attempt(ctx, q.goal(s.proofs.position), nodes, s.job.Threads)
	if s.nodes += spent; proven {
		s.reportProof(q)
	}
}

// workSideBySide plays a round in which so many threads search, and the rest prove.
func (s *scheduler) workSideBySide(ctx context.Context, questions []question, nodes uint64, searchers int) {
	perWeight := float64(nodes) / totalWeight(questions)
	for len(questions) > 0 && s.mayGoOn(ctx) && len(s.questions()) > 0 {
		nodes := min(uint64(perWeight*totalWeight(questions)), s.nodesLeft())
		left := s.askWhileSearching(ctx, questions, nodes, searchers)
		questions = slices.DeleteFunc(left, func(q question) bool { return !s.proofs.isOpen(q) })
	}
}

// askWhileSearching divides the nodes so that both finish together. It ends at the
// prover's first proof, which may close other questions, and returns those not yet asked.
func (s *scheduler) askWhileSearching(ctx context.Context, questions []question, nodes uint64, searchers int) (left []question) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	provers := s.job.Threads - searchers
	searchNodes := float64(nodes) * float64(searchers) / (float64(searchers) + proverPace*float64(provers))
	perWeight := (float64(nodes) - searchNodes) / totalWeight(questions)

	// The prover's goroutine leaves the proofs alone, so reports all come from the caller's.
	var proving sync.WaitGroup
	var spent uint64
	answered, position := -1, s.proofs.position
	proving.Go(func() {
		for i, q := range questions {
			proven, more := s.prover.Attempt(ctx, q.goal(position), uint64(perWeight*q.weight)+1, provers)
			if spent += more; proven {
				answered = i
				stop()
				return
			}
		}
	})
	if s.search(ctx, uint64(searchNodes)+1, searchers); len(s.questions()) == 0 {
		stop()
	}
	proving.Wait()
	if s.nodes += spent; answered < 0 {
		return nil
	}
	s.reportProof(questions[answered])
	return questions[answered+1:]
}
