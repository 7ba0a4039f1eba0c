package parquet

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/columnar"
)

// From these on, a floating-point number stands for several whole numbers.
const (
	exactHalf   = 1 << 11
	exactFloat  = 1 << 24
	exactDouble = 1 << 53
)

const (
	secondsPerDay    = 24 * 60 * 60
	maxDecimalDigits = 76 // of Arrow's widest type
)

// values are those of a page or of a dictionary, in the slice that suits their kind.
type values struct {
	kind    parquet.Kind
	logical format.LogicalTypeValue
	// plain says that a value means what it seems to: it is no time and no scaled decimal.
	plain    bool
	isText   bool
	unsigned bool
	count    int
	int32s   []int32
	int64s   []int64
	floats   []float32
	doubles  []float64
	bytes    []byte
	offsets  []uint32
	longest  int // of the byte arrays
}

func valuesOf(t parquet.Type, meaning format.LogicalTypeValue, data encoding.Values) (values, error) {
	v := values{kind: t.Kind(), logical: meaning, plain: true}
	switch v.bytes, v.offsets = data.Data(); v.kind {
	case parquet.Boolean:
		v.count = 8 * len(v.bytes)
	case parquet.Int32:
		v.int32s, v.count = data.Int32(), len(v.bytes)/4
	case parquet.Int64:
		v.int64s, v.count = data.Int64(), len(v.bytes)/8
	case parquet.Float:
		v.floats, v.count = data.Float(), len(v.bytes)/4
	case parquet.Double:
		v.doubles, v.count = data.Double(), len(v.bytes)/8
	case parquet.Int96:
		v.longest, v.count = 12, len(v.bytes)/12
	case parquet.FixedLenByteArray:
		v.longest, v.count = t.Length(), len(v.bytes)/t.Length()
	case parquet.ByteArray:
		v.count = max(len(v.offsets)-1, 0)
		for i := range v.count {
			if v.offsets[i] > v.offsets[i+1] || int(v.offsets[i+1]) > len(v.bytes) {
				return v, errors.New("a string lies outside its page")
			}
			v.longest = max(v.longest, int(v.offsets[i+1]-v.offsets[i]))
		}
	}
	var err error
	switch logical := v.logical.(type) {
	case *format.StringType:
		v.isText = true
	case *format.IntType:
		v.unsigned = !logical.IsSigned
	case *format.DateType, *format.TimeType, *format.TimestampType:
		v.plain = false
	case *format.DecimalType:
		if logical.Scale < 0 || logical.Scale > maxDecimalDigits || v.longest > maxDecimalDigits {
			return v, fmt.Errorf("a decimal has over %d digits", maxDecimalDigits)
		}
		v.plain = logical.Scale == 0 && v.kind != parquet.ByteArray
	case *format.UUIDType:
		err = v.checkWidth(16)
	case *format.Float16Type:
		err = v.checkWidth(2)
	}
	if v.longest > netfile.MaxRowBytes {
		return v, fmt.Errorf("a value is longer than %d MiB", netfile.MaxRowBytes>>20)
	}
	return v, err
}

func (v *values) checkWidth(bytes int) error {
	if v.kind != parquet.FixedLenByteArray || v.longest != bytes {
		return fmt.Errorf("a value does not have the %d bytes of its type", bytes)
	}
	return nil
}

func (v *values) isRounded(i int) bool {
	if _, ok := v.logical.(*format.Float16Type); ok {
		return math.Abs(half(v.bytes[2*i:])) >= exactHalf
	}
	return v.kind == parquet.Float && math.Abs(float64(v.floats[i])) >= exactFloat ||
		v.kind == parquet.Double && math.Abs(v.doubles[i]) >= exactDouble
}

// append spells the i-th value.
func (v *values) append(text []byte, i int, use columnar.Use) []byte {
	switch v.kind {
	case parquet.Boolean:
		return strconv.AppendBool(text, v.bytes[i/8]>>(i%8)&1 == 1)
	case parquet.Int32:
		return v.appendInteger(text, int64(v.int32s[i]), use)
	case parquet.Int64:
		return v.appendInteger(text, v.int64s[i], use)
	case parquet.Float:
		return appendFloat(text, float64(v.floats[i]), 32, use)
	case parquet.Double:
		return appendFloat(text, v.doubles[i], 64, use)
	case parquet.ByteArray:
		return v.appendBytes(text, v.bytes[v.offsets[i]:v.offsets[i+1]], use)
	}
	return v.appendBytes(text, v.bytes[i*v.longest:][:v.longest], use)
}

func (v *values) appendInteger(text []byte, n int64, use columnar.Use) []byte {
	if use == columnar.Identities {
		return binary.LittleEndian.AppendUint64(text, uint64(n))
	}
	switch logical := v.logical.(type) {
	case *format.DateType:
		return time.Unix(n*secondsPerDay, 0).UTC().AppendFormat(text, time.DateOnly)
	case *format.TimeType:
		return sinceEpoch(n, logical.Unit).AppendFormat(text, "15:04:05.999999999")
	case *format.TimestampType:
		if text = sinceEpoch(n, logical.Unit).AppendFormat(text, time.RFC3339Nano); !logical.IsAdjustedToUTC {
			return text[:len(text)-1] // a wall clock's time, in no zone
		}
		return text
	case *format.DecimalType:
		return placePoint(strconv.AppendInt(text, n, 10), len(text), int(logical.Scale), use)
	case *format.IntType:
		if !logical.IsSigned && v.kind == parquet.Int32 {
			n = int64(uint32(n))
		}
		if !logical.IsSigned {
			return strconv.AppendUint(text, uint64(n), 10)
		}
	}
	return strconv.AppendInt(text, n, 10)
}

func sinceEpoch(n int64, unit format.TimeUnit) time.Time {
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		return time.UnixMilli(n).UTC()
	case *format.MicroSeconds:
		return time.UnixMicro(n).UTC()
	}
	return time.Unix(0, n).UTC()
}

// half decodes IEEE 754's 16 bits: a sign, 5 of exponent and 10 of fraction.
func half(value []byte) float64 {
	bits := int(binary.LittleEndian.Uint16(value))
	sign, exponent, fraction := float64(1-2*(bits>>15)), bits>>10&31, float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

// appendFloat gives a value a decimal point even if it is whole, which shows that the point of 1.125
// separates no thousands.
func appendFloat(text []byte, x float64, bits int, use columnar.Use) []byte {
	switch {
	case math.IsNaN(x):
		return text
	case use == columnar.Identities:
		return binary.LittleEndian.AppendUint64(text, math.Float64bits(x))
	case x == 0 && use == columnar.Labels:
		return append(text, '0') // −0 too
	case x == math.Trunc(x) && use == columnar.Values:
		return strconv.AppendFloat(text, x, 'f', 1, bits)
	}
	return strconv.AppendFloat(text, x, 'f', -1, bits)
}

func (v *values) appendBytes(text, value []byte, use columnar.Use) []byte {
	if use == columnar.Identities {
		return append(text, value...)
	}
	if v.kind == parquet.Int96 { // Spark's timestamp: nanoseconds, then a Julian day
		const epochDay = 2440588
		day := int64(int32(binary.LittleEndian.Uint32(value[8:]))) - epochDay
		return time.Unix(day*secondsPerDay, int64(binary.LittleEndian.Uint64(value))).UTC().AppendFormat(text, time.RFC3339Nano)
	}
	switch logical := v.logical.(type) {
	case *format.DecimalType: // big-endian two's complement
		if low := bytes.TrimLeft(value, "\x00"); len(low) < 8 && (len(value) == 0 || value[0] < 0x80) {
			var padded [8]byte
			copy(padded[8-len(low):], low)
			return v.appendInteger(text, int64(binary.BigEndian.Uint64(padded[:])), use)
		}
		n := new(big.Int).SetBytes(value)
		if value[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(value))))
		}
		return placePoint(n.Append(text, 10), len(text), int(logical.Scale), use)
	case *format.Float16Type:
		return appendFloat(text, half(value), 32, use)
	case *format.UUIDType:
		for _, group := range [][]byte{value[:4], value[4:6], value[6:8], value[8:10]} {
			text = append(hex.AppendEncode(text, group), '-')
		}
		return hex.AppendEncode(text, value[10:])
	}
	return append(text, value...)
}

// placePoint divides the whole number at text[start:] by 10^scale. A label has no zeros at the end of its fraction.
func placePoint(text []byte, start, scale int, use columnar.Use) []byte {
	if scale == 0 {
		return text
	}
	if text[start] == '-' {
		start++
	}
	for len(text)-start <= scale {
		text = slices.Insert(text, start, '0')
	}
	if text = slices.Insert(text, len(text)-scale, '.'); use == columnar.Labels {
		return bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
	}
	return text
}
