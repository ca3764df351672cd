package nearby

// Entry is a disc and how far away it is.
type Entry struct{ Gap, ID int32 }

func (e Entry) key() int64 { return int64(e.Gap)<<32 | int64(e.ID) }

// Shortlist keeps the nearest few of the entries offered to it.
type Shortlist struct {
	// Entries is sorted by gap, then by ID.
	Entries []Entry
	limit   int
}

// Reset empties the list and sets how many entries it keeps, which must be positive.
func (s *Shortlist) Reset(limit int) { s.Entries, s.limit = s.Entries[:0], limit }

// Offer adds e if it is among the nearest so far.
func (s *Shortlist) Offer(e Entry) {
	if len(s.Entries) < s.limit {
		s.Entries = append(s.Entries, e)
	} else if s.Entries[s.limit-1].key() < e.key() {
		return
	}
	entries := s.Entries
	place := len(entries) - 1
	for ; place > 0 && e.key() < entries[place-1].key(); place-- {
		entries[place] = entries[place-1]
	}
	entries[place] = e
}
