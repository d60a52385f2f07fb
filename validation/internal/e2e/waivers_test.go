package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const publicWWW, publicLogs = "Public (bucket.public@www)", "Public (bucket.public@logs)"

// waiver takes its date as an expression.
func waiver(rule, expires string) string {
	return fmt.Sprintf("waiver {\nrule = %q\nreason = \"The [red] site\"\nexpires = %s\n}\n", rule, expires)
}

func TestAWaiverCoversOneItemUntilItsDate(t *testing.T) {
	ends.allModes(t, buckets, func(w *workspace, _ string) {
		const reason = "Reason: The [\u2060red] site"
		ended := waiver("bucket.public@www", `"2020/3/5"`)
		w.setPolicy(ended)
		w.plan().fails(publicWWW).says("its waiver has ended", "ended on 2020-03-05 at 00:00:00 UTC. "+reason)
		w.setPolicy(ended + waiver("*@www", `timeadd("2999-01-01T00:00:00Z", "36h")`))
		w.plan("public=www,logs").fails(publicLogs).warns(publicWWW).says("ends on 2999-01-02 at 12:00:00 UTC. " + reason).omits("has ended")
		w.with("VALIDATION_ENFORCE=bucket.*").plan().fails(publicWWW).says("because it matches VALIDATION_ENFORCE.")
		w.with("VALIDATION_WAIVE_ERRORS=*@logs").apply("public=www,logs").succeeds()
	})
}

func TestValidateRefusesABadWaiverAndNamesTheField(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`
			variable "expires" { type = string }
			resource "validation_errors" "x" {}`)
		w.setPolicy(waiver("a", "2027-03-31") + waiver("a", `"31/03/2027"`) + waiver("a", `"2027-02-29"`) + waiver("a", `" "`) +
			waiver("!a", "null") + strings.Replace(waiver("a", "null"), "The [red] site", "", 1))
		w.run("validate").fails(slices.Repeat([]string{"Invalid waiver"}, 6)...).says(
			`waiver[0].expires is "1993", a number`, `waiver[1].expires is "31/03/2027", which starts with the day or the month`,
			`waiver[2].expires is "2027-02-29", which does not exist`, `waiver[3].expires is " ", which is blank`,
			`waiver[4].rule is "!a", an exclusion`, "waiver[5].reason is blank")
		w.setPolicy(waiver("a", "var.expires"))
		w.run("validate").succeeds()
		w.plan("expires=").fails("Invalid waiver").says("waiver[0].expires")
	})
}

func TestAWaiverWithAnUnknownValueWaivesNothing(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(strings.ReplaceAll(buckets, "MODE", "resource") + `resource "fixture_thing" "late" { input = "2999-01-01" }`)
		for _, block := range []string{
			waiver("*", "fixture_thing.late.output"),
			"dynamic \"waiver\" {\nfor_each = split(\",\", fixture_thing.late.output)\n" + strings.Replace(waiver("*", "null"), "waiver", "content", 1) + "}",
		} {
			w.setPolicy(block)
			w.plan().fails(publicWWW).says("A waiver that may cover this rule has an unknown value")
			w.plan("public=none").succeeds()
		}
	})
}

// A saved plan holds the configuration, so the date comes from a file that is read again
// at apply. To the provider, that is the same as time passing.
func TestAWaiverThatEndsBetweenPlanAndApplyFailsOnlyAChangedValidator(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.setPolicy(waiver("spot", `file("expires")`))
		w.init(`
			variable "zone" {}
			variable "subject" { default = "a" }
			resource "validation_error" "x" {
			  store_rules = false
			  condition   = true
			  summary     = "Spot"
			  code        = "spot@${var.subject}"
			}
			resource "fixture_thing" "plain" {
			  input      = var.zone
			  depends_on = [validation_error.x]
			}`)
		w.write("careful.tf", `
			resource "validation_error" "careful" {
			  store_rules = false
			  condition   = true
			  summary     = "Spot"
			  code        = "spot@${var.subject}"
			}
			resource "fixture_thing" "careful" {
			  input      = var.zone
			  depends_on = [validation_error.careful]
			  lifecycle { create_before_destroy = true }
			}`)
		applyTooLate := func(variables ...string) result {
			w.write("expires", "2999-01-01")
			w.plan(append(variables, "-out=saved")...).succeeds()
			w.write("expires", "2020-01-01")
			return w.apply("saved")
		}
		w.write("expires", "2999-01-01")
		w.apply("zone=one").succeeds()
		applyTooLate("zone=two").succeeds()
		applyTooLate("zone=three", "subject=b").fails("Spot (spot@b)", "Spot (spot@b)").says("its waiver has ended")
		w.holds("careful", "two")
		w.holds("plain", "")
	})
}

func TestAWaivedErrorThatTurnsTrueIsAChangeInItsModule(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.setPolicy(waiver("bucket.public", "null"))
		w.initUpstream(strings.NewReplacer("MODE", "resource", `"x" {`, "\"x\" {\nstore_rules = false").Replace(buckets), "public")
		w.apply("public=none").succeeds()
		w.plan("public=www").succeeds().prints(databaseReplaced)
		w.apply("public=www").succeeds()
		w.plan("public=www").plansNothing()
		w.plan("public=logs").succeeds().prints(databaseReplaced)
	})
}

func TestAnErrorThatBlocksADestroyNamesAWayOutThatWorks(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`
			variable "subject" { default = null }
			data "validation_error" "x" {
			  condition = var.subject != null
			  summary   = "Stop"
			  code      = var.subject == null ? "db" : "db@${var.subject}"
			}
			resource "fixture_thing" "server" { input = "up" }`)
		for subject, want := range map[string]string{"eu/main": "db@eu/main", "$(exit 1), *": "db"} {
			w.apply().succeeds()
			blocked := w.with("TF_VAR_subject=" + subject)
			r := blocked.destroy().fails("Stop (db@" + subject + ")")
			value := regexp.MustCompile(`(?m)^ +(VALIDATION_WAIVE_ERRORS=(.*))$`).FindStringSubmatch(r.output)
			r.require(value != nil && value[2] == want, "want the value %s on a line of its own", want)
			blocked.shell(value[1] + " terraform destroy").succeeds()
			w.holds("server", "")
		}
		for _, hiding := range []string{"waive_errors = []", "errors_as_warnings = false"} {
			w.setPolicy(hiding)
			w.plan("subject=a").fails("Stop (db@a)").omits("VALIDATION_WAIVE_ERRORS")
		}
	})
}
