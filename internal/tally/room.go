package tally

// A worker's dictionary is in one of three states, which differ in speed alone.
//
//	large  while it finds most of its keys, since a frequent vertex then stays in it
//	small  when it does not, and so costs more cache misses than it saves: it fits the second-level cache
//	blind  when it is small and finds next to nothing: keys are listed with no search
const (
	smallKeys, smallSlots = 1 << 13, 1 << 16
	// smallFlushes is how often a small dictionary is emptied before a large one is tried again.
	smallFlushes = 512
	// sightEvery is how often a small one is searched again, once it is blind.
	sightEvery = 32
	// fullFlushEvery is how often a large one keeps nothing, in case other vertices have become frequent.
	fullFlushEvery = 16
)

// usage records how a worker's dictionary has fared.
type usage struct {
	flushes int
	kept    uint32 // keys that the last flush left in it
	lookups uint64 // since then
	small   int    // the flushes to come before it is large again
	blind   bool   // one key may have several ids
}

// makeRoom empties the dictionary, if it is full. A large one keeps its earlier part, which holds the frequent
// vertices.
func (w *Worker) makeRoom() {
	u, room, used := &w.usage, w.capacity, w.count
	if u.small > 0 {
		room = smallKeys
	}
	if u.blind {
		used = uint32(u.lookups) // with the rows that were posted
	}
	if used+2*BatchRows <= room && w.longBytes <= longLabelBytes/len(w.tally.workers) {
		return
	}
	w.widen()
	keep := uint32(0)
	switch u.flushes++; {
	case u.small > 0:
		u.small--
		u.blind = u.small%sightEvery != 0 && 8*uint64(used) > 7*u.lookups // over 7 in 8 were new
	case u.kept > 0 && 3*uint64(w.count-u.kept) > u.lookups: // over 1 in 3 were new
		u.small = smallFlushes
	case u.flushes%fullFlushEvery != 0:
		keep = w.count * 5 / 8
	}
	w.flush(keep)
	w.shortcut.forget(keep, w.count)
	w.truncate(keep)
	u.kept, u.lookups = keep, 0
	if w.slots = w.slots[:cap(w.slots)]; u.small > 0 {
		w.slots = w.slots[:smallSlots]
	}
}
