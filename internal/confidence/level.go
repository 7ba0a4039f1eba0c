// Package confidence settles the level of an interval, and the sizes at which its method changes.
package confidence

import (
	"cmp"
	"fmt"
)

// Level returns the level that an option asks for, which is 0.95 if it is 0.
func Level(option float64) (float64, error) {
	if !(option >= 0 && option < 1) {
		return 0, fmt.Errorf("level %g: the level must lie between 0 and 1, such as 0.95", option)
	}
	return cmp.Or(option, 0.95), nil
}
