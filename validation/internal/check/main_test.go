package check

import (
	"errors"
	"flag"
	"log"
	"testing"
)

// TestMain seeds the property tests and sets their size, unless flags do.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "5000")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
