package e2e

import (
	"slices"
	"testing"
)

// buckets has a rule for each bucket, which is true if var.public names it.
const buckets = `
	variable "public" { default = "www" }
	MODE "validation_errors" "x" {
	  dynamic "error" {
	    for_each = ["www", "logs", "Zürich Süd", "s3:*", "s3:Get"]
	    content {
	      condition = contains(split(",", var.public), error.value)
	      summary   = "Public"
	      code      = "bucket.public@${error.value}"
	    }
	  }
	}
	`

func TestAPatternPicksOneItem(t *testing.T) {
	ends.allModes(t, buckets, func(w *workspace, _ string) {
		w.with("VALIDATION_WAIVE_ERRORS=bucket.public@www, *@Zu\u0308rich*, *@s3:\\*").plan("public=www,logs,Zürich Süd,s3:*,s3:Get").
			fails("Public (bucket.public@logs)", "Public (bucket.public@s3:Get)").
			warns("Public (bucket.public@www)", "Public (bucket.public@Zürich Süd)", "Public (bucket.public@s3:*)").says(`"*@s3:\*"`)
		w.with("VALIDATION_WAIVE_ERRORS=bucket.public, !*@logs").plan("public=www,logs").fails("Public (bucket.public@logs)")
	})
}

func TestEachItemGetsAWarningOfItsOwnAndTheStateHoldsTheWholeCode(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`
			resource "validation_warning" "x" {
			  count       = 3
			  store_rules = false
			  condition   = true
			  summary     = "Old"
			  code        = "old@${[" a\nb ", "ops@example.com", ""][count.index]}"
			}`)
		w.apply().succeeds().warns(`Old (old@a\nb)`, "Old (old@ops@example.com)", "Old (old)")
		if got := w.state()["validation_warning.x"].Codes; !slices.Equal(got, []string{"old@ a\nb "}) {
			w.t.Fatalf("triggered_codes is %q", got)
		}
		w.plan().plansNothing()
	})
}

func TestAnUnknownSubjectKeepsAnErrorFromBeingWaivedAndAWarningFromBeingEnforcedAtPlan(t *testing.T) {
	every.bothSeverities(t, `
		resource "fixture_thing" "late" { input = "www" }
		resource "validation_LEVEL" "x" {
		  condition = true
		  summary   = "Public"
		  code      = "bucket.public@${fixture_thing.late.output}"
		}`, func(w *workspace, level string) {
		if level == "error" {
			w.with("VALIDATION_WAIVE_ERRORS=bucket.public").plan().fails("Public (known after apply)")
			return
		}
		w = w.with("VALIDATION_ENFORCE=bucket.public")
		w.plan("-out=saved").succeeds()
		w.apply("saved").fails("Public (bucket.public@www)")
	})
}
