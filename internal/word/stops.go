package word

// Stops returns a bit for each of the 64 bytes from i: 1 if the byte is at most limit, or is the one
// repeated in match. Both must be ASCII.
func (t Text) Stops(i uint32, limit byte, match uint64) uint64 {
	t, above := t.from(i), Repeat(0x7f-limit)
	var others uint64
	if byte(match) <= limit {
		others = gather(over(t.Word(0), above)) | gather(over(t.Word(8), above))<<8 |
			gather(over(t.Word(16), above))<<16 | gather(over(t.Word(24), above))<<24 |
			gather(over(t.Word(32), above))<<32 | gather(over(t.Word(40), above))<<40 |
			gather(over(t.Word(48), above))<<48 | gather(over(t.Word(56), above))<<56
		return ^others
	}
	for j := uint32(0); j < 64; j += 16 {
		a, b := t.Word(j), t.Word(j+8)
		others = others>>16 | gather(over(a, above)&over(a^match, lows))<<48 | gather(over(b, above)&over(b^match, lows))<<56
	}
	return ^others
}

// over sets the top bit of each byte of w that reaches 0x80 when the byte in lift is added to it.
func over(w, lift uint64) uint64 { return (w&lows + lift) | w }

// gather packs the top bits of the eight bytes into one byte.
func gather(w uint64) uint64 { return (w & highs) * 0x0002040810204081 >> 56 }
