package study

import "testing"

func TestStructuralErrorFallsExceptForThePlugin(t *testing.T) {
	result, err := structuralErrors(t.Context(), &runner{Options: Options{Draws: 10}},
		[]sparseSize{{1e3, 0.5}, {1e5, 0.5}}, []string{"plugin", "gamma"})
	if err != nil {
		t.Fatal(err)
	}
	const plugin, gamma = 3, 4
	rows := result.Tables[0].Rows
	for model := range 2 {
		small, large := rows[2*model], rows[2*model+1]
		if large[plugin].Value < 0.6 || large[gamma].Value > min(0.04, small[gamma].Value/2) {
			t.Errorf("errors at 10³ vertices %v, and at 10⁵ %v", small, large)
		}
	}
}
