package prepare

// queue gives out its items by rising cost, and first come first served among
// equals. It is a bucket queue, as costs are small numbers.
type queue[T any] struct {
	buckets [][]T
	lowest  int
}

func (q *queue[T]) push(item T, cost int) {
	for len(q.buckets) <= cost {
		q.buckets = append(q.buckets, nil)
	}
	q.buckets[cost], q.lowest = append(q.buckets[cost], item), min(q.lowest, cost)
}

// drain yields each item with its cost, those that are pushed meanwhile included.
func (q *queue[T]) drain(yield func(item T, cost int) bool) {
	for q.lowest < len(q.buckets) {
		bucket := q.buckets[q.lowest]
		if len(bucket) == 0 {
			q.lowest++
		} else if q.buckets[q.lowest] = bucket[1:]; !yield(bucket[0], q.lowest) {
			return
		}
	}
}
