package figure

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// A scale is an axis with its range. On a log axis the range is of base-10 logarithms, so
// gonum/plot, which panics at a zero on its own log scale, only ever sees a linear one.
type scale struct {
	Axis
	vertical  bool
	low, high float64
}

func newScales(p Panel) (x, y *scale) {
	x = &scale{Axis: p.X, low: math.Inf(1), high: math.Inf(-1)}
	y = &scale{Axis: p.Y, low: math.Inf(1), high: math.Inf(-1), vertical: true}
	for _, mark := range p.Marks {
		mark.cover(x, y)
	}
	x.settle()
	y.settle()
	return x, y
}

func (s *scale) transform(v float64) float64 {
	switch {
	case s.Log:
		return math.Log10(max(v, 0))
	case s.vertical && s.Names != nil:
		return -v
	}
	return v
}

func (s *scale) cover(v float64) {
	if t := s.transform(v); finite(t) {
		s.low, s.high = min(s.low, t), max(s.high, t)
	}
}

// settle fixes the range once the marks are covered, with a margin for the size of their points.
func (s *scale) settle() {
	if s.Names != nil {
		s.cover(-0.5)
		s.cover(float64(len(s.Names)) - 0.5)
		return
	}
	if low, high := s.transform(s.Min), s.transform(s.Max); low < high && finite(high-low) {
		s.low, s.high = low, high
	}
	if !finite(s.high - s.low) {
		s.low, s.high = 0, 1
	}
	margin := 0.025 * (s.high - s.low)
	if size := math.Abs(s.low); margin <= max(1e-12*size, 1e-300) {
		margin = max(0.5, 0.05*size)
	}
	s.low, s.high = s.low-margin, s.high+margin
}

// unit maps the range to [0, 1], and bounds what lies beyond so that it can be clipped.
func (s *scale) unit(v float64) float64 {
	return min(max((s.transform(v)-s.low)/(s.high-s.low), -1e3), 1e3)
}

// ticks returns marks whose labels do not collide along an axis of the given length.
func (s *scale) ticks(length vg.Length) []plot.Tick {
	for most := 7; ; most-- {
		var ticks []plot.Tick
		switch {
		case s.Names != nil:
			return s.nameTicks(length)
		case s.Log && s.high-s.low > 0.7:
			ticks = logTicks(s.low, s.high, most)
		case s.Log:
			ticks = linearTicks(math.Pow(10, s.low), math.Pow(10, s.high), most)
			for i := range ticks {
				ticks[i].Value = math.Log10(ticks[i].Value)
			}
		default:
			ticks = linearTicks(s.low, s.high, most)
		}
		var needed vg.Length
		for _, t := range ticks {
			if !t.IsMinor() {
				needed += s.room(t.Label)
			}
		}
		if needed <= length || most == 3 {
			return ticks
		}
	}
}

// room is the length of axis that a tick's label takes.
func (s *scale) room(label string) vg.Length {
	if s.vertical {
		return smallSize + 1
	}
	return style(smallSize).Width(label) + 8
}

// nameTicks labels every position, or every few where there is no room for all.
func (s *scale) nameTicks(length vg.Length) []plot.Tick {
	var widest vg.Length
	ticks := make([]plot.Tick, len(s.Names))
	for i, name := range s.Names {
		ticks[i] = plot.Tick{Value: s.transform(float64(i)), Label: shorten(name, style(smallSize), 125)}
		widest = max(widest, s.room(ticks[i].Label))
	}
	every := max(1, int(math.Ceil(float64(widest/length)*float64(len(ticks)))))
	var kept []plot.Tick
	for i := 0; i < len(ticks); i += every {
		kept = append(kept, ticks[i])
	}
	return kept
}

// linearTicks marks the multiples of 1, 2 or 5 times a power of ten.
func linearTicks(low, high float64, most int) []plot.Tick {
	least := (high - low) / float64(most)
	exponent := int(math.Floor(math.Log10(least)))
	step := math.Pow10(exponent)
	switch {
	case 2*step >= least:
		step *= 2
	case 5*step >= least:
		step *= 5
	default:
		step *= 10
		exponent++
	}
	var ticks []plot.Tick
	for i := math.Ceil(low / step); i*step <= high && len(ticks) <= most; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: numberLabel(i*step, exponent)})
	}
	return ticks
}

// logTicks marks powers of ten, and their multiples where the range is short.
func logTicks(low, high float64, most int) []plot.Tick {
	every := int(math.Ceil((high - low) / float64(most)))
	var ticks []plot.Tick
	for exponent := int(math.Floor(low)); float64(exponent) <= high; exponent++ {
		for multiple := 1.0; multiple < 10 && (multiple == 1 || every == 1); multiple++ {
			tick := plot.Tick{Value: float64(exponent) + math.Log10(multiple)}
			switch {
			case tick.Value < low || tick.Value > high:
				continue
			case multiple == 1 && exponent%every == 0 && (low <= -4 || high >= 5):
				tick.Label = powerLabel(exponent)
			case multiple == 1 && exponent%every == 0, high-low < 2 && (multiple == 2 || multiple == 5):
				tick.Label = numberLabel(multiple*math.Pow10(exponent), exponent)
			}
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

// numberLabel writes v, whose last digit that matters is that of 10^exponent.
func numberLabel(v float64, exponent int) string {
	if v == 0 {
		return "0"
	}
	label := strconv.FormatFloat(v, 'f', max(0, -exponent), 64)
	if exponent >= 5 || exponent < -5 {
		mantissa, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', 12, 64), "e")
		n, _ := strconv.Atoi(power)
		label = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".") + "×" + powerLabel(n)
	}
	return strings.Replace(label, "-", "−", 1)
}

func powerLabel(exponent int) string {
	return "10" + raise + strings.Replace(strconv.Itoa(exponent), "-", "−", 1)
}
