package main

import (
	"fmt"
	"strconv"

	"github.com/netep/netep/internal/random"
)

// Spellings of a vertex's number.

func decimal(b []byte, v int64) []byte { return strconv.AppendInt(b, v, 10) }

func sixtyBits(b []byte, v int64) []byte { return strconv.AppendUint(b, random.Mix(uint64(v))>>4, 10) }

func handle(b []byte, v int64) []byte {
	hash := random.Mix(uint64(v))
	return append(fmt.Appendf(b, "u%011x", hash>>20), "@mail.example"[:hash%11]...)
}

func quoted(b []byte, v int64) []byte { return append(handle(append(b, '"'), v), '"') }

func uuid(b []byte, v int64) []byte {
	high, low := random.Mix(uint64(v)), random.Mix(^uint64(v))
	return fmt.Appendf(b, "%08x-%04x-%04x-%04x-%012x", high>>32, uint16(high>>16), uint16(high), low>>48, low<<16>>16)
}

func cyrillic(b []byte, v int64) []byte {
	hash := random.Mix(uint64(v))
	for i := range 7 + hash>>60/2 {
		b = append(b, string(rune('а'+hash>>(4*i)&31))...)
	}
	return b
}

func signed(b []byte, v int64) []byte { return strconv.AppendInt(b, int64(random.Mix(uint64(v))), 10) }

// oldAndNew spells half of the vertices in 30 bits and half in 60, as a service does that has changed its ids.
func oldAndNew(b []byte, v int64) []byte {
	hash := random.Mix(uint64(v))
	return strconv.AppendUint(b, hash>>(4+hash%2*30), 10)
}

func zeroPadded(b []byte, v int64) []byte { return fmt.Appendf(b, "%08d", v) }

func address(b []byte, v int64) []byte {
	return fmt.Appendf(b, "0x%016x%016x%08x", random.Mix(uint64(v)), random.Mix(^uint64(v)), uint32(v))
}

func url(b []byte, v int64) []byte {
	const words = "_and_the_rest_of_a_title_that_goes_on_for_a_while"
	return append(handle(append(b, "https://example.org/wiki/"...), v), words[:random.Mix(^uint64(v))%40]...)
}
