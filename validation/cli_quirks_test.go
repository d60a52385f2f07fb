package validation

import "testing"

func TestSizeInStateIsThatOfTheWordiestCLI(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]int{"": 2, "aé": 5, `"`: 4, "<": 8, "\x01": 8, "\b": 8, "\f\f\b": 20} {
		if got := sizeInState(text); got != want {
			t.Errorf("%q takes %d bytes, want %d", text, got, want)
		}
	}
}
