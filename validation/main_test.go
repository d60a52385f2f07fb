package validation

import (
	"flag"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests, unless -rapid.seed does, and keeps the user's
// own settings away from the provider.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "VALIDATION_") {
			if err := os.Unsetenv(name); err != nil {
				log.Fatal(err)
			}
		}
	}
	log.SetOutput(io.Discard) // The SDK logs as it plans.
	m.Run()
}

func forEachType(t *testing.T, property func(t *rapid.T, typeName string)) {
	for _, typeName := range slices.Sorted(maps.Keys(validatorTypes)) {
		t.Run(typeName, rapid.MakeCheck(func(t *rapid.T) { property(t, typeName) }))
	}
}

const (
	argIgnoreWarnings   = "ignore_warnings"
	argPromoteWarnings  = "promote_warnings"
	argWaiveErrors      = "waive_errors"
	argWarningsAsErrors = "warnings_as_errors"
	argErrorsAsWarnings = "errors_as_warnings"
)
