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
	plain   bool
	count   int
	int32s  []int32
	int64s  []int64
	floats  []float32
	doubles []float64
	bytes   []byte
	offsets []uint32
	longest int // of the byte arrays
}

func valuesOf(t parquet.Type, data encoding.Values) (values, error) {
	v := values{kind: t.Kind(), plain: true}
	if logical := t.LogicalType(); logical != nil {
		v.logical = logical.Value
	}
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
	switch logical := v.logical.(type) {
	case *format.DateType, *format.TimestampType:
		v.plain = false
	case *format.DecimalType:
		if logical.Scale < 0 || logical.Scale > maxDecimalDigits || v.longest > maxDecimalDigits {
			return v, fmt.Errorf("a decimal has over %d digits", maxDecimalDigits)
		}
		v.plain = logical.Scale == 0 && v.kind != parquet.ByteArray
	}
	if v.longest > netfile.MaxRowBytes {
		return v, fmt.Errorf("a value is longer than %d MiB", netfile.MaxRowBytes>>20)
	}
	return v, nil
}

func (v *values) isRounded(i int) bool {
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
	case *format.TimestampType:
		instant := time.Unix(0, n)
		switch logical.Unit.Value.(type) {
		case *format.MilliSeconds:
			instant = time.UnixMilli(n)
		case *format.MicroSeconds:
			instant = time.UnixMicro(n)
		}
		if text = instant.UTC().AppendFormat(text, time.RFC3339Nano); !logical.IsAdjustedToUTC {
			return text[:len(text)-1] // a wall clock's time, in no zone
		}
		return text
	case *format.DecimalType:
		return placePoint(strconv.AppendInt(text, n, 10), len(text), int(logical.Scale))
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
		return placePoint(n.Append(text, 10), len(text), int(logical.Scale))
	case *format.UUIDType, *format.Float16Type:
		return hex.AppendEncode(append(text, "0x"...), value)
	}
	return append(text, value...)
}

// placePoint divides the whole number at text[start:] by 10^scale.
func placePoint(text []byte, start, scale int) []byte {
	if scale == 0 {
		return text
	}
	if text[start] == '-' {
		start++
	}
	for len(text)-start <= scale {
		text = slices.Insert(text, start, '0')
	}
	return slices.Insert(text, len(text)-scale, '.')
}
